package dev.kcp.api.install;

import dev.kcp.api.json.JsonValue;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/**
 * The installed kcp at the end of {@code kcp install}, from which an {@link Installer} shows the user first results. Only
 * kcp implements this.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public interface Preview {
    /** Whether any installer has named {@linkplain Installer#transcripts transcripts}. */
    boolean hasTranscripts();

    /** Tells the user that a step starts, and gives its commands so much time in all. */
    void step(String title, Duration limit);

    /**
     * Runs a command that prints JSON, and starts the daemon if need be.
     *
     * @return what it printed, or nothing if the step's time ran out
     * @throws IOException with the command's own message, if it failed
     */
    Optional<JsonValue> run(String... words) throws IOException;
}
