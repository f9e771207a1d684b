package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

    /** The transcripts of the main conversations in the client's folder of projects, the last written first. */
    public static List<Path> newestFirst(Path projects) throws IOException {
        var written = new HashMap<Path, Long>();
        for (Path project : PrivateFiles.list(projects)) {
            PrivateFiles.list(project).stream()
                    .filter(file -> isTranscript(file) && subagentOf(file).isEmpty())
                    .forEach(file -> written.put(file, file.toFile().lastModified()));
        }
        return written.entrySet().stream()
                .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The id of the subagent whose own file this is. */
    static Optional<String> subagentOf(Path file) {
        return Optional.of(stem(file))
                .filter(stem -> stem.startsWith(SUBAGENT_PREFIX))
                .map(stem -> stem.substring(SUBAGENT_PREFIX.length()));
    }

    /** Where the transcripts of a session's subagents are. */
    public static Path subagentFolder(Path transcript) {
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
