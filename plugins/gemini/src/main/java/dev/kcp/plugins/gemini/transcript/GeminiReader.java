package dev.kcp.plugins.gemini.transcript;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.gemini.client.GeminiFolders;
import dev.kcp.plugins.gemini.client.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Offers the client's chats to whichever plugin indexes sessions. */
public record GeminiReader(JsonValue.Parser json) implements TranscriptReader {
    @Override
    public String name() {
        return Names.AGENT;
    }

    @Override
    public int revision() {
        return 1;
    }

    @Override
    public List<Path> folders(Map<String, String> environment) {
        return List.of(GeminiFolders.home(environment).resolve("tmp"));
    }

    @Override
    public boolean isTranscript(Path file) {
        return new ChatFile(file).isChat();
    }

    @Override
    public Optional<Path> subagentFolder(Path transcript) {
        return new ChatFile(transcript).subagentFolder();
    }

    @Override
    public boolean isOneRecord(Path file) {
        return file.toString().endsWith(".json");
    }

    @Override
    public List<String> resumeCommand(String sessionId) {
        return List.of("gemini", "--resume", sessionId);
    }

    @Override
    public Parser open(Path file) {
        return new ChatParser(json, new ChatFile(file));
    }
}
