package dev.kcp.plugins.claudecode.mod;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Locale;
import java.util.UUID;

/** What holds for a session while it is open. Each mark is an empty file, so that it outlasts the daemon. */
public record SessionMarks(Path folder, InstantSource clock) {
    /** What a mark says. */
    public enum Mark {
        /** The mod relays the session's results, so the settings hooks leave them alone. */
        MOD,
        /** The user has said {@code /kcp off}. */
        OFF
    }

    /** Their place in kcp's home. */
    public static final String FOLDER = "run/sessions";

    /** A client that is killed leaves its marks behind. */
    private static final Duration MAX_AGE = Duration.ofDays(30);

    public boolean has(Session session, Mark mark) {
        return file(session, mark).toFile().exists();
    }

    public void set(Session session, Mark mark, boolean on) {
        try {
            if (!on) {
                Files.deleteIfExists(file(session, mark));
            } else if (!has(session, mark)) {
                PrivateFiles.touch(file(session, mark));
                dropOld();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void dropOld() throws IOException {
        for (Path file : PrivateFiles.list(folder)) {
            if (file.toFile().lastModified() < clock.instant().minus(MAX_AGE).toEpochMilli()) {
                Files.deleteIfExists(file);
            }
        }
    }

    /** A payload may have anything for an id. */
    private Path file(Session session, Mark mark) {
        return folder.resolve(UUID.nameUUIDFromBytes(session.id().getBytes(UTF_8)) + "."
                + mark.name().toLowerCase(Locale.ROOT));
    }
}
