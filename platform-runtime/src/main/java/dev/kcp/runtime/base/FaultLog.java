package dev.kcp.runtime.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.UnaryOperator;

/** The faults that a hook hid from the model. The daemon and the clients write here, and {@code kcp doctor} reads. */
public record FaultLog(Home home, InstantSource clock, UnaryOperator<String> mask) {
    /** How the line about a hook ends that did not wait for the daemon's start. */
    public static final String LATE_START = "it did not start in time";

    /** For a client, which logs only its own failures and none of the user's text. */
    public FaultLog(Home home, InstantSource clock) {
        this(home, clock, UnaryOperator.identity());
    }

    public void add(String what) {
        file().append(clock.instant().truncatedTo(ChronoUnit.SECONDS) + " " + Text.oneLine(mask.apply(what), 400));
    }

    /** The lines of the last day, oldest first. Each begins with its time. */
    public List<String> recent() throws IOException {
        String first = clock.instant()
                .minus(Duration.ofDays(1))
                .truncatedTo(ChronoUnit.SECONDS)
                .toString();
        Path path = file().path();
        return Files.exists(path)
                ? new String(Files.readAllBytes(path), UTF_8)
                        .lines()
                        .filter(line -> line.compareTo(first) >= 0)
                        .toList()
                : List.of();
    }

    /** Whether a line only says that the daemon was slow to start, which is no fault. */
    public static boolean isLateStart(String line) {
        return line.endsWith(LATE_START);
    }

    public RollingFile file() {
        return new RollingFile(home, "faults.log", 64 * 1024);
    }
}
