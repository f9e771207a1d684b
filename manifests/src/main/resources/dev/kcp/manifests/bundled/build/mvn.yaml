command: mvn
platform: all
description: Builds and tests Maven projects
checked: help of Maven 3.8.7
syntax:
  usage: mvn [options] <phase|goal>...
  key_flags:
    - flag: '-B'
      description: Batch mode, without colour or prompts
    - flag: '-ntp'
      description: No download progress
    - flag: '-q'
      description: Errors only; success prints no summary
    - flag: '-pl <module> -am'
      description: One module and those that it needs
    - flag: '-Dtest=<Class#method>'
      description: Only the named unit tests
    - flag: '-o'
      description: Offline, from the local repository
    - flag: '-U'
      description: Retry downloads whose failure was cached
    - flag: '-fae'
      description: Build the unaffected modules after a failure
  preferred_invocations:
    - invocation: mvn -B -ntp verify
      use_when: Building with all tests
    - invocation: mvn -B -q test -pl core -am -Dtest=BasketTest -Dsurefire.failIfNoSpecifiedTests=false
      use_when: Rerunning one test class of a module
    - invocation: mvn -B -ntp dependency:tree -Dincludes=<group>
      use_when: Finding what pulls in a library
  notes:
    - '-pl without -am takes sibling modules from the local repository, where they may be stale.'
    - 'The test phase skips Failsafe''s *IT classes: verify runs them, and -Dit.test picks one.'
    - Full stack traces of failed tests are in target/surefire-reports.
  common_errors:
    - error: there is no POM in this directory
      fix: Run it in the folder of pom.xml, or pass -f <path>.
    - error: No tests matching pattern
      fix: Check the name. If only some modules have the test, add -Dsurefire.failIfNoSpecifiedTests=false.
    - error: Unknown lifecycle phase
      fix: The usual phases are compile, test, package, verify and install. In PowerShell, quote a -D argument that has a dot.
    - error: Could not find the selected project in the reactor
      fix: '-pl takes a folder relative to the root POM, or :artifactId with the colon.'
  known_flags: >-
    --activate-profiles --also-make --also-make-dependents --batch-mode --builder --check-plugin-updates --color
    --debug --define --encrypt-master-password --encrypt-password --errors --fail-at-end --fail-fast --fail-never
    --file --global-settings --global-toolchains --help --lax-checksums --legacy-local-repository --log-file
    --no-plugin-registry --no-plugin-updates --no-snapshot-updates --no-transfer-progress --non-recursive --offline
    --projects --quiet --resume-from --settings --show-version --strict-checksums --threads --toolchains
    --update-plugins --update-snapshots --version -Dmaven -am -amd -cpu -emp -ep -fae -ff -fn -gs -gt -llr -npr -npu
    -nsu -ntp -pl -rf -up
output_schema:
  enable_filter: true
  noise_patterns:
    - pattern: '^\[INFO\] Downloading from '
      reason: A transfer begins
    - pattern: '^\[INFO\] Downloaded from '
      reason: A transfer ended
    - pattern: '^Download(ing|ed) from '
      reason: A transfer, outside batch mode
    - pattern: '^Progress \('
      reason: Transfer progress
    - pattern: '^\[INFO\] (-{4}|--- \S+ .*@ \S+ ---$)'
      reason: A ruler or the banner of a goal
    - pattern: '^\[INFO\] *$'
      reason: An empty log line
    - pattern: '^\[INFO\] Scanning for projects'
      reason: Always the first line
    - pattern: '^\[INFO\] Copying \d+ resources?\b'
      reason: A resource was copied
    - pattern: '^\[INFO\] skip non existing '
      reason: A folder that the project does not have
    - pattern: '^\[INFO\] Using (''\S+'' encoding|auto detected provider|configured provider) '
      reason: The encoding or test provider in use
    - pattern: '^\[INFO\] Running \S+$'
      reason: A test class begins, and its result line names it again
    - pattern: '^\[INFO\] Finished at: '
      reason: The time of day
    - pattern: '^\[INFO\] (Recompiling the module because of |Changes detected - recompiling )'
      reason: Why the compiler runs
    - pattern: '^\[INFO\] Compiling \d+ source files? '
      reason: Progress
    - pattern: '^\[INFO\] ( T E S T S|Results:)$'
      reason: A heading
    - pattern: '^\[INFO\] Tests run: \d+, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: .* in \S+$'
      reason: A passing class, which the module's total counts
  max_lines: 60
  truncation_message: '{remaining} more lines of the Maven log'
