package dev.kcp.plugins.transcriptindex.recall;

import static java.util.stream.Collectors.toSet;

import dev.kcp.api.store.Database;
import dev.kcp.api.transcript.TranscriptReader;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;

/**
 * Names the agent that a session is from. Where only Claude Code is in use, that would tell nobody anything.
 *
 * @param named the agents whose sessions get a label
 */
public record SourceLabels(Set<String> named) {
    private static final String DEFAULT_AGENT = "claude";

    /** The labels for one reply. */
    public static SourceLabels of(Sessions sessions) {
        List<TranscriptReader> readers = sessions.context().services(TranscriptReader.class);
        boolean hasOthers =
                readers.stream().anyMatch(reader -> !reader.name().equals(DEFAULT_AGENT) && isInUse(reader, sessions));
        return new SourceLabels(
                hasOthers ? readers.stream().map(TranscriptReader::name).collect(toSet()) : Set.of());
    }

    /** Such as "from codex", or empty. */
    public String of(String source) {
        return named.contains(source) ? "from " + source : "";
    }

    /** For a table's column: "codex", or empty. */
    String name(String source) {
        return named.contains(source) ? source : "";
    }

    /** For a sentence: " (from codex)", or empty. */
    String aside(String source) {
        return named.contains(source) ? " (" + of(source) + ")" : "";
    }

    /** An agent's first session asks before any of it is stored, but its folder is there by then. */
    private static boolean isInUse(TranscriptReader reader, Sessions sessions) {
        if (!sessions.database()
                .query(
                        "SELECT 1 FROM transcript_index_conversations WHERE source = ? LIMIT 1",
                        _ -> true,
                        new Database.Verbatim(reader.name()))
                .isEmpty()) {
            return true;
        }
        try {
            return reader.folders(sessions.context().environment()).stream().anyMatch(Files::isDirectory);
        } catch (RuntimeException | LinkageError _) {
            // The scan logs this.
            return false;
        }
    }
}
