package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.hook.Session;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** How the client names transcripts: {@code SESSION.jsonl}, and {@code SESSION/subagents/agent-ID.jsonl} beside it. */
public final class TranscriptFiles {
    private static final String EXTENSION = ".jsonl";
    private static final String SUBAGENT_PREFIX = "agent-";

    private TranscriptFiles() {}

    /** By its path alone. A tool's saved output may have the same extension. */
    public static boolean isTranscript(Path file) {
        String path = file.toString();
        return path.toLowerCase(Locale.ROOT).endsWith(EXTENSION) && !path.contains("/tool-results/");
    }

    /** The file's name without its extension, which is the session's id unless it is a subagent's. */
    public static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("\\.\\w+$", "");
    }

    /** The id of the subagent whose own file this is. */
    static Optional<String> subagentOf(Path file) {
        return Optional.of(stem(file))
                .filter(stem -> stem.startsWith(SUBAGENT_PREFIX))
                .map(stem -> stem.substring(SUBAGENT_PREFIX.length()));
    }

    static Path subagentFolder(Path transcript) {
        return transcript.resolveSibling(stem(transcript)).resolve("subagents");
    }

    /** The file of a context. A subagent's hooks name its parent's. */
    static Optional<Path> of(Session session) {
        return Optional.ofNullable(session.transcript())
                .map(named -> session.agentId() == null || !named.toString().endsWith(EXTENSION)
                        ? named
                        : subagentFolder(named).resolve(SUBAGENT_PREFIX + session.agentId() + EXTENSION));
    }
}
