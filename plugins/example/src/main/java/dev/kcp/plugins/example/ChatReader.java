package dev.kcp.plugins.example;

import dev.kcp.api.Json;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.TranscriptReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the history of a made-up agent, which writes one JSON line for each message to {@code ~/.example-chat/*.jsonl}. */
record ChatReader(Json json) implements TranscriptReader {
    /** Names another folder for the history. */
    static final String FOLDER = "EXAMPLE_CHAT_HOME";

    record Message(String chat, String id, String folder, String role, String text) {}

    @Override
    public String name() {
        return ChatAgent.NAME;
    }

    @Override
    public List<Path> folders(Map<String, String> environment) {
        return Optional.ofNullable(environment.get(FOLDER))
                .map(Path::of)
                .or(() -> Optional.ofNullable(environment.get("HOME")).map(home -> Path.of(home, ".example-chat")))
                .stream()
                .toList();
    }

    @Override
    public boolean isTranscript(Path file) {
        return file.toString().endsWith(".jsonl");
    }

    @Override
    public Parser open(Path file) {
        return line -> {
            Message message = json.read(line, Message.class);
            var origin = new Origin(message.chat(), "", message.folder(), "", "", null);
            return switch (message.role()) {
                case "user" -> List.of(new Entry.Prompt(origin, message.id(), message.text()));
                case "agent" -> List.of(new Entry.Answer(origin, message.id(), message.text()));
                default -> List.of();
            };
        };
    }
}
