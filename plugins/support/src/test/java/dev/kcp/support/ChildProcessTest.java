package dev.kcp.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.support.ChildProcess.Exit;
import dev.kcp.support.ChildProcess.Output;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildProcessTest {
    private static final String PATH = "/usr/bin:/bin";
    private static final Duration AMPLE = Duration.ofMinutes(1);

    /** Each line leaves a process that escapes one way of finding it, and prints its id. */
    private static final String LEAVE_PROCESSES = """
            sleep 300 & echo $!
            nohup sleep 300 >/dev/null 2>&1 & echo $!
            (trap '' TERM; env -i /bin/sleep 300 & echo $!)
            (set -m; sleep 300 & echo $!)
            ($(command -v setsid) sleep 300 & echo $!)
            sleep 0.2; exit 3""";

    @TempDir
    Path folder;

    @Test
    void noProcessOutlivesItsProgramWithOrWithoutSetsid() throws Exception {
        for (String tool : List.of("bash", "grep", "cut", "sleep", "ps")) {
            for (Path found : ChildProcess.find(tool, PATH).stream().toList()) {
                Files.copy(found, folder.resolve(tool));
            }
        }
        for (String toolPath : List.of(PATH, folder.toString())) {
            Output output = bash(LEAVE_PROCESSES).toolPath(toolPath).capture(1_000);
            assertThat(output.exit()).isEqualTo(new Exit(3, false));
            assertThat(output.out().lines()).hasSize(5).noneMatch(ChildProcessTest::isRunning);
        }
    }

    @Test
    void aProgramThatRunsOutOfTimeIsEnded() throws Exception {
        var child = new ChildProcess(List.of("sleep", "300"), folder, Map.of("PATH", PATH), Duration.ofMillis(1));
        assertThat(child.capture(1_000).exit()).isEqualTo(new Exit(124, true));
    }

    @Test
    void anInterruptEndsTheProgramAndItsChildren() throws Exception {
        Thread caller = Thread.currentThread();
        var pid = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, length);
                caller.interrupt();
            }
        };
        assertThatThrownBy(() -> bash("sleep 300 & echo $!; wait").run(pid)).isInstanceOf(InterruptedException.class);
        assertThat(isRunning(pid.toString(StandardCharsets.UTF_8).strip())).isFalse();
    }

    @Test
    void aProgramThatPrintsWithoutEndIsEndedAtTheLimit() throws Exception {
        Output output =
                bash("trap '' PIPE; while :; do echo y; done 2>/dev/null").capture(10);
        assertThat(output.out()).isEqualTo("y\n".repeat(5));
        assertThat(output.exit().timedOut()).isFalse();
    }

    @Test
    void errorsAreMergedUnlessAskedForApart() throws Exception {
        String script = "echo out; echo err >&2";
        assertThat(bash(script).capture(100)).isEqualTo(new Output(new Exit(0, false), "out\nerr\n", ""));
        assertThat(bash(script).separateErrors().capture(100))
                .isEqualTo(new Output(new Exit(0, false), "out\n", "err\n"));
    }

    @Test
    void inputIsEmptyOrATextOrAFileAndOutputCanBeAppendedToAFile() throws Exception {
        Path log = folder.resolve("new/log");
        assertThat(bash("cat").capture(100).out()).isEmpty();
        assertThat(bash("cat; exit 3").input("blå\n").run(log).code()).isEqualTo(3);
        bash("cat; [ -f /dev/stdout ] && echo a file")
                .input(Files.writeString(folder.resolve("in"), "two\n"))
                .run(log);
        assertThat(log).hasContent("blå\ntwo\na file\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(log)))
                .isEqualTo("rw-------");
    }

    @Test
    void theProgramGetsTheGivenVariablesAndNoOthers() throws Exception {
        var given = Map.of("PATH", PATH, "MINE", "1", "KCP_UMASK", "0027", "KCP_CLIENT", "7");
        assertThat(bash("echo \"$MINE|$HOME|$KCP_UMASK|$KCP_CLIENT|$PWD|$(umask)\"", given)
                        .usersUmask()
                        .capture(1_000)
                        .out())
                .isEqualTo("1||||" + folder + "|0027\n");
    }

    @Test
    void theUsersShellSetUpReachesTheProgramAndNotTheSupervisor() throws Exception {
        Path startUp = Files.writeString(folder.resolve("rc"), "echo read\n");
        PrivateFiles.replaceScript(folder.resolve("grep"), "#!/bin/sh\necho ran >ran\n");
        var given = Map.of(
                "PATH",
                ".:" + folder + ":" + PATH,
                "BASH_ENV",
                startUp.toString(),
                "SHELLOPTS",
                "pipefail",
                "BASH_FUNC_greet%%",
                "() { echo hello; }");
        assertThat(bash("greet; false | true; echo $?", given).capture(1_000).out())
                .isEqualTo("read\nhello\n1\n");
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void aMissingProgramExitsWith127AndAMissingFolderIsRefused() throws Exception {
        assertThat(new ChildProcess(List.of("absent"), folder, Map.of("PATH", PATH), AMPLE)
                        .capture(1_000)
                        .exit()
                        .code())
                .isEqualTo(127);
        assertThatThrownBy(() -> new ChildProcess(List.of("true"), folder.resolve("gone"), Map.of(), AMPLE).capture(1))
                .isInstanceOf(ChildProcess.StartException.class);
    }

    @Test
    void aDetachedProgramReportsAnEarlyFailureAndIsLeftRunning() throws Exception {
        assertThat(bash("exit 1").startDetached()).isFalse();
        assertThat(bash("sleep 300 & echo $! >pid").startDetached()).isTrue();
        String pid = Files.readString(folder.resolve("pid")).strip();
        assertThat(isRunning(pid)).isTrue();
        ProcessHandle.of(Long.parseLong(pid)).ifPresent(ProcessHandle::destroy);
    }

    @Test
    void aRelativeEntryOfThePathIsNeverSearched() {
        Path relative = Path.of("").toAbsolutePath().relativize(Path.of("/bin"));
        assertThat(ChildProcess.find("sh", relative.toString())).isEmpty();
        assertThat(ChildProcess.find("sh", relative + ":/bin")).contains(Path.of("/bin/sh"));
    }

    private ChildProcess bash(String script) {
        return bash(script, Map.of("PATH", PATH));
    }

    private ChildProcess bash(String script, Map<String, String> environment) {
        return new ChildProcess(List.of("bash", "-c", script), folder, environment, AMPLE);
    }

    /** Where nothing reaps orphans, an ended process stays listed, but without its command. */
    private static boolean isRunning(String pid) {
        return ProcessHandle.of(Long.parseLong(pid))
                .flatMap(process -> process.info().command())
                .isPresent();
    }
}
