package dev.kcp.plugins.transcriptindex.reader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.Json;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.support.Timestamps;
import dev.kcp.support.UserText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The chats of Gemini CLI: one JSON object that is rewritten, or in newer versions a head and a line for each message. */
public record GeminiReader(Json json) implements TranscriptReader {
    /** Moves the agent's folder. */
    public static final String VARIABLE = "GEMINI_CLI_HOME";

    private static final int MAX_PATH_LENGTH = 4_096;

    record Chat(
            @Nullable String sessionId,
            @Nullable String projectHash,
            @Nullable List<Message> messages) {}

    record Message(
            @Nullable String id,
            @Nullable String timestamp,
            @Nullable String type,
            @Nullable List<Block> content,
            @Nullable String model,
            @Nullable Tokens tokens,
            @Nullable List<ToolCall> toolCalls) {}

    record Tokens(long input, long output, long cached, long thoughts) {}

    record ToolCall(
            @Nullable String id,
            @Nullable String name,
            @Nullable Map<String, Object> args,
            @Nullable String status,
            @Nullable List<Part> result) {}

    /** A part of a tool's result. */
    public record Part(@Nullable String text, @Nullable FunctionResponse functionResponse) {
        /** Called by the JSON reader. */
        public static Part valueOf(String text) {
            return new Part(text, null);
        }
    }

    /** What a tool answered. */
    public record FunctionResponse(@Nullable Map<String, Object> response) {}

    @Override
    public String name() {
        return "gemini";
    }

    @Override
    public List<Path> folders(Map<String, String> environment) {
        return List.of(Values.folder(environment, VARIABLE, "").resolve(".gemini/tmp"));
    }

    @Override
    public boolean isTranscript(Path file) {
        return Values.name(file).startsWith("session-")
                && Values.name(file).matches(".*\\.jsonl?")
                && file.toString().contains("/chats/");
    }

    @Override
    public boolean isOneRecord(Path file) {
        return Values.name(file).endsWith(".json");
    }

    @Override
    public List<String> resumeCommand(String sessionId) {
        return List.of("gemini", "--resume", sessionId);
    }

    @Override
    public Parser open(Path file) {
        return new Parser() {
            private String session = "";
            private String folder = "";

            @Override
            public List<Entry> parse(String record) {
                Chat chat = json.read(record, Chat.class);
                if (chat.sessionId() != null) {
                    session = chat.sessionId();
                    folder = namedFolder(file).or(() -> hashedFolder(chat)).orElse("");
                }
                List<Message> messages = chat.sessionId() != null
                        ? Values.list(chat.messages())
                        : List.of(json.read(record, Message.class));
                return messages.stream()
                        .flatMap(message -> entries(
                                new Origin(
                                        session,
                                        "",
                                        folder,
                                        "",
                                        Values.text(message.model()),
                                        Timestamps.parse(message.timestamp())),
                                message)
                                .stream())
                        .toList();
            }
        };
    }

    private static List<Entry> entries(Origin origin, Message message) {
        String text = Block.textOf(message.content());
        String id = requireNonNullElse(message.id(), message.timestamp() + "/" + text.hashCode());
        if (!"gemini".equals(message.type())) {
            return "user".equals(message.type()) ? List.of(new Entry.Prompt(origin, id, text)) : List.of();
        }
        var entries = new ArrayList<Entry>(List.of(new Entry.Answer(origin, id, text)));
        for (ToolCall call : Values.list(message.toolCalls())) {
            String callId = requireNonNullElse(call.id(), id + "/" + entries.size());
            entries.add(
                    Entry.Call.of(origin, callId, Values.text(call.name()), requireNonNullElse(call.args(), Map.of())));
            if (call.result() != null) {
                String output = call.result().stream().map(GeminiReader::text).collect(joining("\n"));
                entries.add(new Entry.Result(
                        origin,
                        callId,
                        output,
                        !"success".equals(call.status())
                                || output.lines().anyMatch(line -> line.matches("Exit Code: [1-9]\\d*"))));
            }
        }
        Tokens tokens = message.tokens();
        if (tokens != null) {
            entries.add(new Entry.Usage(
                    origin,
                    origin.session() + id,
                    tokens.input() - tokens.cached(),
                    tokens.output() + tokens.thoughts(),
                    tokens.cached(),
                    0));
        }
        return entries;
    }

    private static String text(Part part) {
        Map<String, Object> response =
                part.functionResponse() == null ? null : part.functionResponse().response();
        return response == null
                ? Values.text(part.text())
                : response.entrySet().stream()
                        // Any other field keeps its name, by which a secret is recognised.
                        .map(field -> (field.getKey().matches("output|error|content") ? "" : field.getKey() + ": ")
                                + field.getValue())
                        .collect(joining("\n"));
    }

    /** Newer versions write the project's path beside its chats. */
    private static Optional<String> namedFolder(Path file) {
        try (InputStream in = Files.newInputStream(file.resolveSibling("../.project_root"))) {
            return Optional.of(UserText.decode(in.readNBytes(MAX_PATH_LENGTH)).strip());
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** Older ones write only its SHA-256, which a folder above some file that a tool was given may have. */
    private static Optional<String> hashedFolder(Chat chat) {
        return Values.list(chat.messages()).stream()
                .flatMap(message -> Values.list(message.toolCalls()).stream())
                .flatMap(call -> requireNonNullElse(call.args(), Map.of()).values().stream())
                .map(String::valueOf)
                .filter(value -> value.startsWith("/") && value.length() < 1_000)
                .flatMap(path -> Stream.iterate(
                        path, folder -> !folder.isEmpty(), folder -> folder.substring(0, folder.lastIndexOf('/'))))
                .distinct()
                .filter(folder -> sha256(folder).equals(chat.projectHash()))
                .findFirst();
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
