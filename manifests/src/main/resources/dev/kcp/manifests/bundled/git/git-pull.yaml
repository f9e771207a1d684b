command: git
subcommand: pull
platform: all
description: Fetches a branch and merges it or rebases onto it
checked: manual of git 2.39.5
syntax:
  usage: git pull [options] [<remote> [<branch>]]
  key_flags:
    - flag: '--ff-only'
      description: Fail if the branches have diverged
    - flag: '--rebase'
      description: Replay local commits on top of the remote's
    - flag: '--no-rebase'
      description: Merge
    - flag: '--no-edit'
      description: Take the merge message without an editor
    - flag: '--autostash'
      description: Set uncommitted changes aside, then reapply them
    - flag: '--no-stat'
      description: No list of changed files
  preferred_invocations:
    - invocation: git pull --ff-only
      use_when: Updating a branch without local commits
    - invocation: git pull --rebase --autostash
      use_when: Updating under unpushed commits
    - invocation: git pull --no-rebase --no-edit
      use_when: Merging without an editor
  notes:
    - git pull origin main brings main into the current branch, whichever that is.
    - A conflict leaves the merge or rebase open; git merge --abort or git rebase --abort goes back.
    - If reapplying an autostash conflicts, the exit code can still be 0; the changes stay in the stash.
  common_errors:
    - error: Need to specify how to reconcile divergent branches
      fix: Both sides have new commits. Pass --rebase, or --no-rebase --no-edit.
    - error: Not possible to fast-forward
      fix: Both sides have new commits. Pass --rebase, or --no-rebase --no-edit, in place of --ff-only.
    - error: There is no tracking information
      fix: Name the remote and branch, or run git branch -u origin/<branch>.
    - error: would be overwritten by merge
      fix: Commit or stash the listed files first; untracked ones need git stash -u.
  known_flags: >-
    --all --allow-unrelated-histories --append --atomic --autostash --cleanup --commit --deepen --depth --dry-run
    --edit --ff --ff-only --find-renames --force --gpg-sign --ipv4 --ipv6 --jobs --keep --log --negotiate-only
    --negotiation-tip --no-autostash --no-commit --no-edit --no-ff --no-gpg-sign --no-log --no-rebase
    --no-recurse-submodules --no-show-forced-updates --no-signoff --no-squash --no-stat --no-summary --no-tags
    --no-verify --no-verify-signatures --prefetch --progress --prune --quiet --rebase --recurse-submodules --refmap
    --server-option --set-upstream --shallow-exclude --shallow-since --show-forced-updates --signoff --squash --stat
    --strategy --strategy-option --summary --tags --unshallow --update-shallow --upload-pack --verbose --verify
    --verify-signatures
output_schema:
  enable_filter: true
  noise_patterns:
    - pattern: '^(remote: )?(Enumerating|Counting|Compressing|Receiving|Unpacking|Writing) objects: +\d'
      reason: Transfer progress
    - pattern: '^(remote: )?Resolving deltas: +\d'
      reason: Transfer progress
    - pattern: '^(remote: )?Total \d+ \(delta \d+\), reused '
      reason: Pack statistics
    - pattern: '^(Updating files|Filtering content): +\d+%'
      reason: Checkout progress
  max_lines: 60
  truncation_message: '{remaining} more lines from git pull'
