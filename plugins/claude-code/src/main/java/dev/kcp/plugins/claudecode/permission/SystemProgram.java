package dev.kcp.plugins.claudecode.permission;

import dev.kcp.support.ChildProcess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks one of the system's own programs, which no caller's {@code PATH} can replace. */
final class SystemProgram {
    private static final Map<String, String> ENVIRONMENT = Map.of("PATH", "/bin:/usr/bin", "LC_CTYPE", "UTF-8");
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final int MAX_BYTES = 8 << 20;

    private SystemProgram() {}

    /** Empty if the program is missing or fails. */
    static Optional<String> output(String... command) throws IOException {
        try {
            ChildProcess.Output output = new ChildProcess(List.of(command), Path.of("/"), ENVIRONMENT, TIMEOUT)
                    .separateErrors()
                    .capture(MAX_BYTES);
            if (output.exit().timedOut()) {
                throw new IOException(command[0] + " did not answer in time");
            }
            return Optional.of(output.out()).filter(_ -> output.exit().code() == 0);
        } catch (ChildProcess.StartException _) {
            return Optional.empty();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the call was cancelled");
        }
    }
}
