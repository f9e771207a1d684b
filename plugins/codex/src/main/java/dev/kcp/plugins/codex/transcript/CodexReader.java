package dev.kcp.plugins.codex.transcript;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.codex.client.CodexFolders;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Finds the client's rollouts, of which there is one for each session and each subagent. */
public record CodexReader(JsonValue.Parser json) implements TranscriptReader {
    static final List<String> FOLDERS = List.of("sessions", "archived_sessions");

    @Override
    public String name() {
        return "codex";
    }

    @Override
    public int revision() {
        return 1;
    }

    @Override
    public List<Path> folders(Map<String, String> environment) {
        Path home = CodexFolders.home(environment);
        return FOLDERS.stream().map(home::resolve).toList();
    }

    @Override
    public boolean isTranscript(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.startsWith("rollout-") && (name.endsWith(".jsonl") || isCompressed(file));
    }

    @Override
    public boolean readsOutsideFolders() {
        return true;
    }

    @Override
    public boolean isCompressed(Path file) {
        return file.toString().endsWith(".jsonl.zst");
    }

    @Override
    public InputStream decompress(InputStream bytes) {
        return ZstdStream.of(bytes);
    }

    @Override
    public List<String> resumeCommand(String sessionId) {
        return List.of("codex", "resume", sessionId);
    }

    /** The folder is named only where a turn begins, and a command may end many records after its call. */
    @Override
    public boolean isResumable() {
        return false;
    }

    @Override
    public Parser open(Path file) {
        return new RolloutParser(json, new Lineage(this, file));
    }
}
