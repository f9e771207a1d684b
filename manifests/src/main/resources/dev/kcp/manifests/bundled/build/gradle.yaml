command: gradle
platform: all
description: Builds and tests Gradle projects
checked: help of Gradle 9.3.1
syntax:
  usage: gradle [options] <task>...
  key_flags:
    - flag: '--console=plain'
      description: No progress bar or colour
    - flag: '--tests <pattern>'
      description: Only the matching tests; goes after the test task
    - flag: '--rerun'
      description: Run the task before it even if up to date (7.6+)
    - flag: '--continue'
      description: Go on after a task fails
    - flag: '-q'
      description: Errors only
    - flag: '--offline'
      description: Use cached dependencies only
    - flag: '--no-daemon'
      description: Leave no background JVM running
    - flag: '--stacktrace'
      description: Trace of a failure in the build logic
  preferred_invocations:
    - invocation: gradle build --console=plain
      use_when: Building with all tests
    - invocation: gradle :app:test --tests '*BasketTest' --rerun
      use_when: Rerunning one test class
    - invocation: gradle -q :app:dependencyInsight --dependency <name> --configuration runtimeClasspath
      use_when: Finding what pulls in a library
  notes:
    - Where the project has ./gradlew, that runs the Gradle version that the build was written for.
    - 'By default the console omits a failed test''s message: it is in build/test-results/test/*.xml.'
    - '--scan uploads build details to an outside service; --continuous never exits.'
  common_errors:
    - error: does not contain a Gradle build
      fix: Run it in the folder of settings.gradle(.kts), or pass -p <folder>.
    - error: No tests found for given includes
      fix: Check the pattern, and name the module that has the test, as in :app:test.
    - error: Unknown command-line option '--tests'
      fix: '--tests goes right after a Test task. On Android, name a variant''s task such as testDebugUnitTest.'
    - error: Unsupported class file major version
      fix: The JDK or a library is too new for this Gradle. Point JAVA_HOME at an older JDK, or upgrade Gradle.
  known_flags: >-
    --all --all-variants --build-cache --configuration --configuration-cache --configuration-cache-problems
    --configure-on-demand --console --continue --continuous --daemon --debug --debug-jvm --dependency
    --dependency-verification --distribution-type --dry-run --exclude-task --export-keys --fail-fast --foreground
    --full-stacktrace --gradle-distribution-sha256-sum --gradle-distribution-url --gradle-user-home --gradle-version
    --group --groups --help --include-build --info --init-script --max-workers --network-timeout --no-all
    --no-all-variants --no-build-cache --no-configuration-cache --no-configure-on-demand --no-continue --no-daemon
    --no-debug-jvm --no-fail-fast --no-parallel --no-problems-report --no-rebuild --no-scan --no-single-path
    --no-test-dry-run --no-types --no-validate-url --no-watch-fs --offline --parallel --priority --problems-report
    --profile --project-cache-dir --project-dir --project-prop --property-upgrade-report --quiet
    --refresh-dependencies --refresh-keys --rerun --rerun-tasks --scan --show-version --single-path --stacktrace
    --status --stop --system-prop --task-graph --test-dry-run --tests --types --update-locks --validate-url --version
    --warn --warning-mode --watch-fs --write-locks --write-verification-metadata
output_schema:
  enable_filter: true
  noise_patterns:
    - pattern: '^> Task \S*([^t ]|[^s ]t|[^e ]st) (UP-TO-DATE|NO-SOURCE|SKIPPED|FROM-CACHE)$'
      reason: A task that did no work
    - pattern: '^> Task \S*:(classes|testClasses|processResources|processTestResources|jar|assemble|check|build)$'
      reason: A routine task that passed
    - pattern: '^Download(ing)? https?://'
      reason: A transfer
    - pattern: '^Starting a Gradle Daemon'
      reason: Start-up
    - pattern: '^(To honour the JVM settings for this build |Daemon will be stopped at the end of the build)'
      reason: Start-up without a daemon
    - pattern: '^Consider enabling configuration cache '
      reason: A standing tip
    - pattern: '^<[=-]+> \d+% '
      reason: The progress bar
  max_lines: 60
  truncation_message: '{remaining} more lines of the Gradle log'
