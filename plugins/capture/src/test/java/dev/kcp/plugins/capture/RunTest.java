package dev.kcp.plugins.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.Caller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {
    private static final String LEAVE_PROCESSES = """
            /bin/sleep 300 & echo $!
            /usr/bin/nohup /bin/sleep 300 >/dev/null 2>&1 & echo $!
            (trap '' TERM; /usr/bin/env -i /bin/sleep 300 & echo $!)
            (set -m; /bin/sleep 300 & echo $!)
            ($(command -v setsid) /bin/sleep 300 & echo $!)
            /bin/sleep 0.2; exit 3""";

    @TempDir
    Path folder;

    @Test
    void noProcessOutlivesItsCommandWithOrWithoutSetsid() throws Exception {
        Files.createSymbolicLink(folder.resolve("bash"), Path.of("/bin/bash"));
        for (String path : List.of("/usr/bin:/bin", folder.toString())) {
            var caller = new Caller(new Session("", null, folder, null), Map.of("PATH", path));

            Run run = Run.of(LEAVE_PROCESSES, Run.NO_INPUT, caller, Duration.ofMinutes(1), 1 << 20);

            assertThat(run.exitCode()).isEqualTo(3);
            // Where nothing reaps orphans, an ended process stays listed, but without its command.
            assertThat(run.output().lines())
                    .hasSize(5)
                    .allSatisfy(pid -> assertThat(ProcessHandle.of(Long.parseLong(pid))
                                    .flatMap(process -> process.info().command()))
                            .isEmpty());
        }
    }
}
