package dev.kcp.plugins.transcriptindex.reader;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.Json;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.support.Timestamps;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rollout files of Codex CLI. Their events repeat their response items, so only the items are read for text. */
public record CodexReader(Json json) implements TranscriptReader {
    /** Moves the agent's folder. */
    public static final String VARIABLE = "CODEX_HOME";

    private static final Pattern INJECTED = Pattern.compile(
            "<(?:environment_context|user_instructions|permissions|turn_aborted|skill)\\b|# AGENTS\\.md instructions");
    private static final Pattern PATCHED = Pattern.compile("(?m)^\\*\\*\\* (?:Add|Update|Delete) File: (.+)$");
    private static final Pattern EXIT_CODE = Pattern.compile("(?m)^(?:Exit code:|Process exited with code) (-?\\d+)$");

    record Line(
            @Nullable String timestamp,
            @Nullable String type,
            @Nullable Item payload) {}

    /** Any payload. Before lines had an envelope, each was one of these by itself. */
    record Item(
            @Nullable String type,
            @Nullable String id,
            @Nullable String cwd,
            @Nullable Git git,
            @Nullable String model,
            @Nullable String role,
            @Nullable List<Block> content,
            @Nullable String name,
            @Nullable String callId,
            @Nullable String arguments,
            @Nullable Object input,
            @Nullable Map<String, Object> action,
            @Nullable List<Block> output,
            @Nullable Counts info,
            @Nullable Object message) {}

    record Git(@Nullable String branch) {}

    record Counts(@Nullable Tokens lastTokenUsage, @Nullable Tokens totalTokenUsage) {}

    record Tokens(long inputTokens, long cachedInputTokens, long outputTokens, long totalTokens) {}

    /** How older versions wrap a command's output. */
    record Wrapped(@Nullable String output, @Nullable Metadata metadata) {}

    record Metadata(int exitCode) {}

    @Override
    public String name() {
        return "codex";
    }

    @Override
    public List<Path> folders(Map<String, String> environment) {
        Path home = Values.folder(environment, VARIABLE, ".codex");
        return List.of(home.resolve("sessions"), home.resolve("archived_sessions"));
    }

    @Override
    public boolean isTranscript(Path file) {
        return Values.name(file).startsWith("rollout-") && Values.name(file).endsWith(".jsonl");
    }

    @Override
    public List<String> resumeCommand(String sessionId) {
        return List.of("codex", "resume", sessionId);
    }

    /** The folder is named only where a turn begins. */
    @Override
    public boolean isResumable() {
        return false;
    }

    @Override
    public Parser open(Path file) {
        return new Rollout();
    }

    private final class Rollout implements Parser {
        private String session = "";
        private String folder = "";
        private String branch = "";
        private String model = "";

        @Override
        public List<Entry> parse(String record) {
            Line line = json.read(record, Line.class);
            Item item = line.payload() != null ? line.payload() : json.read(record, Item.class);
            // A fork repeats the head of the session that it came from.
            if (session.isEmpty()
                    && item.id() != null
                    && (line.type() == null || line.type().equals("session_meta"))) {
                session = item.id();
                branch = item.git() == null ? "" : Values.text(item.git().branch());
            }
            folder = requireNonNullElse(item.cwd(), folder);
            model = requireNonNullElse(item.model(), model);
            var origin = new Origin(session, "", folder, branch, model, Timestamps.parse(line.timestamp()));
            String id = requireNonNullElse(item.callId(), line.timestamp() + "/" + record.hashCode());
            return switch (requireNonNullElse(item.type(), Values.text(line.type()))) {
                case "message" -> message(origin, id, item);
                case "function_call" -> List.of(Entry.Call.of(origin, id, Values.text(item.name()), arguments(item)));
                case "local_shell_call" ->
                    List.of(Entry.Call.of(origin, id, "shell", requireNonNullElse(item.action(), Map.of())));
                case "custom_tool_call" -> List.of(custom(origin, id, item));
                case "function_call_output", "custom_tool_call_output" ->
                    List.of(result(origin, id, Block.textOf(item.output())));
                case "compacted" ->
                    item.message() instanceof String summary ? List.of(new Entry.Note(origin, id, summary)) : List.of();
                case "token_count" -> usage(origin, item.info());
                default -> List.of();
            };
        }
    }

    private static List<Entry> message(Origin origin, String id, Item item) {
        String text = Block.textOf(Values.list(item.content()).stream()
                .filter(block -> !INJECTED.matcher(Values.text(block.text()).stripLeading())
                        .lookingAt())
                .toList());
        return switch (Values.text(item.role())) {
            case "user" -> List.of(new Entry.Prompt(origin, id, text));
            case "assistant" -> List.of(new Entry.Answer(origin, id, text));
            default -> List.of();
        };
    }

    private Map<?, ?> arguments(Item item) {
        try {
            return json.read(Values.text(item.arguments()), Map.class);
        } catch (IllegalArgumentException _) {
            // The model wrote them, and may have got them wrong.
            return Map.of("arguments", Values.text(item.arguments()));
        }
    }

    private static Entry custom(Origin origin, String id, Item item) {
        String input = Objects.toString(item.input(), "");
        List<String> files = PATCHED.matcher(input)
                .results()
                .map(found -> found.group(1).strip())
                .toList();
        return new Entry.Call(
                origin,
                id,
                Values.text(item.name()),
                files.isEmpty() ? Entry.Effect.OTHER : Entry.Effect.EDITS,
                input,
                files);
    }

    private Entry result(Origin origin, String id, String output) {
        if (output.startsWith("{\"output\":")) {
            Wrapped wrapped = json.read(output, Wrapped.class);
            return new Entry.Result(
                    origin,
                    id,
                    Values.text(wrapped.output()),
                    wrapped.metadata() != null && wrapped.metadata().exitCode() != 0);
        }
        Matcher code = EXIT_CODE.matcher(output).region(0, Math.min(output.length(), 200));
        return new Entry.Result(
                origin, id, output, code.find() && !code.group(1).equals("0"));
    }

    /** A count is repeated until the next reply, so the running total tells replies apart. */
    private static List<Entry> usage(Origin origin, @Nullable Counts counts) {
        Tokens last = counts == null ? null : counts.lastTokenUsage();
        return counts == null || last == null
                ? List.of()
                : List.of(new Entry.Usage(
                        origin,
                        origin.session() + counts.totalTokenUsage(),
                        last.inputTokens() - last.cachedInputTokens(),
                        last.outputTokens(),
                        last.cachedInputTokens(),
                        0));
    }
}
