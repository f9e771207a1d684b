package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.claudecode.client.ClientFolders;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Offers the client's transcripts to whichever plugin indexes sessions. */
public record ClaudeReader(TranscriptParser parser) implements TranscriptReader {
    /** It is stored with each session. */
    public static final String NAME = "claude";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Path> folders(Map<String, String> environment) {
        String named = environment.getOrDefault(ClientFolders.VARIABLE, "");
        Path config = named.isEmpty() ? Path.of(environment.getOrDefault("HOME", "/"), ".claude") : Path.of(named);
        return List.of(config.resolve("projects"));
    }

    @Override
    public boolean isTranscript(Path file) {
        return TranscriptFiles.isTranscript(file);
    }

    @Override
    public boolean readsOutsideFolders() {
        return true;
    }

    @Override
    public Optional<Path> subagentFolder(Path transcript) {
        return Optional.of(TranscriptFiles.subagentFolder(transcript));
    }

    @Override
    public List<String> resumeCommand(String sessionId) {
        return List.of("claude", "--resume", sessionId);
    }

    @Override
    public Parser open(Path file) {
        return new EntryParser(parser, file);
    }
}
