package dev.kcp.plugins.claudecode.transcript;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.json.JsonValue;
import dev.kcp.plugins.claudecode.transcript.TranscriptRecord.Message;
import dev.kcp.plugins.claudecode.transcript.TranscriptRecord.Usage;
import dev.kcp.support.LineSource;
import dev.kcp.support.Timestamps;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the transcripts of the clients 1.0 to 2.1. No other class names their fields. */
public record TranscriptParser(JsonValue.Parser json) {
    private static final String DEFERRED_TOOLS = "deferred_tools_delta";
    private static final String USAGE = "usage";
    private static final String COMPACT_BOUNDARY = "compact_boundary";

    /** The records within so many bytes of a file's start. A line that is no record is passed over. */
    public List<TranscriptRecord> head(Path file, long maxBytes) throws IOException {
        var records = new ArrayList<TranscriptRecord>();
        read(file, maxBytes, records::add);
        return records;
    }

    /** The tools that the client has told the model to load with ToolSearch, within so many bytes of a file's start. */
    public Set<String> deferredTools(Path file, long maxBytes) throws IOException {
        var tools = new HashSet<String>();
        try (var lines = new LineSource(file, false)) {
            for (LineSource.Line line = lines.next(); line != null && line.start() < maxBytes; line = lines.next()) {
                String text = requireNonNullElse(line.text(), "");
                if (text.contains('"' + DEFERRED_TOOLS + '"') && tryParse(text).isPresent()) {
                    JsonValue attachment = json.parse(text).get("attachment");
                    if (attachment.get("type").text().equals(DEFERRED_TOOLS)) {
                        attachment.get("addedNames").items().forEach(name -> tools.add(name.text()));
                    }
                }
            }
        }
        return tools;
    }

    /** The pattern's first group, from the last record that has it before the model first replies. It is matched against raw JSON. */
    public Optional<String> findBeforeFirstReply(Path file, long maxBytes, Pattern pattern) throws IOException {
        Optional<String> found = Optional.empty();
        try (var lines = new LineSource(file, false)) {
            for (LineSource.Line line = lines.next(); line != null && line.start() < maxBytes; line = lines.next()) {
                String text = requireNonNullElse(line.text(), "");
                if (tryParse(text)
                        .filter(record -> record.type() == TranscriptRecord.Type.ASSISTANT)
                        .isPresent()) {
                    break;
                }
                Matcher matcher = pattern.matcher(text);
                found = matcher.find() ? Optional.of(matcher.group(1)) : found;
            }
        }
        return found;
    }

    /** A quick test, so that a hook need not parse each line. */
    static boolean mayHaveUsage(String line) {
        return line.contains('"' + USAGE + '"');
    }

    /** Likewise. */
    static boolean mayBeCompaction(String line) {
        return line.contains('"' + COMPACT_BOUNDARY + '"');
    }

    /** Empty if the line is no record. */
    Optional<TranscriptRecord> tryParse(String line) {
        try {
            return line.isBlank() ? Optional.empty() : Optional.of(parse(line));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    /**
     * Parses one line.
     *
     * @throws IllegalArgumentException if it is not a JSON object, or its message is none
     */
    TranscriptRecord parse(String line) {
        JsonValue record = json.parse(line);
        TranscriptRecord.Type type = typeOf(record);
        if (!record.isObject()
                || (type.isMessage()
                        && record.has("message")
                        && !record.get("message").isObject())) {
            throw new IllegalArgumentException("the line is no record of a transcript");
        }
        Message message = switch (type) {
            case QUEUED_PROMPT -> said(record.get("attachment").get("prompt"));
            case ENQUEUED, ABSORBED -> said(record.get("content"));
            case NAME -> said(record.get("customTitle"));
            default -> type.isMessage() ? message(record.get("message")) : Message.NONE;
        };
        return new TranscriptRecord(
                type,
                record.get("uuid").text(),
                record.get("parentUuid").text(),
                record.get("sessionId").text(),
                record.get("isSidechain").isTrue(),
                record.get("agentId").text(),
                record.get("cwd").text(),
                record.get("gitBranch").text(),
                Timestamps.parse(record.get("timestamp").string().orElse(null)),
                message,
                record.get("toolUseResult"),
                record.get("version").text(),
                type == TranscriptRecord.Type.OTHER ? TranscriptRecord.ModMark.UNKNOWN : modMark(record),
                isCopy(record) ? null : hookRun(record.get("attachment")));
    }

    /** Hands on the records within so many bytes of a file's start, in bounded memory. */
    public void read(Path file, long maxBytes, Consumer<TranscriptRecord> consumer) throws IOException {
        try (var lines = new LineSource(file, false)) {
            for (LineSource.Line line = lines.next(); line != null; line = lines.next()) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException();
                }
                String text = requireNonNullElse(line.text(), "");
                if (line.start() + text.length() > maxBytes) {
                    return;
                }
                tryParse(text).ifPresent(consumer);
            }
        }
    }

    /** Copies of requests have a message too, so only the type tells what a record is. */
    private static TranscriptRecord.Type typeOf(JsonValue record) {
        String type = record.get("type").text();
        if (isCopy(record)) {
            return TranscriptRecord.Type.OTHER;
        }
        if (record.get("attachment").get("type").text().equals("queued_command")) {
            return TranscriptRecord.Type.QUEUED_PROMPT;
        }
        if (!type.equals("user") && !type.equals("assistant")) {
            return switch (type) {
                case "attachment" -> TranscriptRecord.Type.ATTACHMENT;
                case "custom-title" -> TranscriptRecord.Type.NAME;
                case "queue-operation" -> queueOperation(record.get("operation").text());
                default ->
                    record.get("subtype").text().equals(COMPACT_BOUNDARY)
                            ? TranscriptRecord.Type.COMPACTION
                            : TranscriptRecord.Type.OTHER;
            };
        }
        if (record.get("isCompactSummary").isTrue()) {
            return TranscriptRecord.Type.SUMMARY;
        }
        if (record.get("isMeta").isTrue()) {
            return TranscriptRecord.Type.META;
        }
        if (record.get("isApiErrorMessage").isTrue()) {
            return TranscriptRecord.Type.API_ERROR;
        }
        return type.equals("user") ? TranscriptRecord.Type.USER : TranscriptRecord.Type.ASSISTANT;
    }

    private static TranscriptRecord.Type queueOperation(String operation) {
        return switch (operation) {
            case "enqueue" -> TranscriptRecord.Type.ENQUEUED;
            case "dequeue" -> TranscriptRecord.Type.DEQUEUED;
            case "remove" -> TranscriptRecord.Type.ABSORBED;
            case "popAll" -> TranscriptRecord.Type.WITHDRAWN;
            default -> TranscriptRecord.Type.OTHER;
        };
    }

    /**
     * A compaction writes each record that it keeps once more, and a folded result with its stub. A result that a mod has
     * rebuilt does not name its original, but unlike a new one it names no call's record either.
     */
    private static boolean isCopy(JsonValue record) {
        return record.has("copyOf")
                || (record.get("rowSource").text().equals("hook")
                        && !record.has("sourceToolAssistantUUID")
                        && blocks(record.get("message").get("content")).stream()
                                .anyMatch(Block.ToolResult.class::isInstance));
    }

    private static TranscriptRecord.ModMark modMark(JsonValue record) {
        if (record.get("toolResultRewritten").isTrue()) {
            return TranscriptRecord.ModMark.REWRITTEN;
        }
        if (!record.has("toolResultScreened")) {
            return TranscriptRecord.ModMark.UNKNOWN;
        }
        return record.get("toolResultScreened").isTrue()
                ? TranscriptRecord.ModMark.SCREENED
                : TranscriptRecord.ModMark.UNSEEN;
    }

    private static TranscriptRecord.@Nullable HookRun hookRun(JsonValue attachment) {
        String command = attachment.get("command").text();
        return switch (attachment.get("type").text()) {
            case "hook_success" -> new TranscriptRecord.HookRun(command, "");
            case "hook_non_blocking_error", "hook_error_during_execution" -> {
                String error = (attachment.get("stderr").text() + " "
                                + attachment.get("content").text())
                        .strip();
                yield new TranscriptRecord.HookRun(command, error.isEmpty() ? "no message" : error);
            }
            default -> null;
        };
    }

    private static Message said(JsonValue content) {
        return new Message("", "", blocks(content), null);
    }

    private static Message message(JsonValue message) {
        JsonValue usage = message.get(USAGE);
        return new Message(
                message.get("id").text(),
                message.get("model").text(),
                blocks(message.get("content")),
                usage.isObject()
                        ? new Usage(
                                usage.get("input_tokens").number(),
                                usage.get("output_tokens").number(),
                                usage.get("cache_read_input_tokens").number(),
                                usage.get("cache_creation_input_tokens").number(),
                                usage.get("cache_creation")
                                        .get("ephemeral_1h_input_tokens")
                                        .number())
                        : null);
    }

    /** Content is a list of blocks, or one by itself. */
    private static List<Block> blocks(JsonValue content) {
        if (content.isArray()) {
            return content.items().stream().map(TranscriptParser::block).toList();
        }
        return content.raw() == null ? List.of() : List.of(block(content));
    }

    private static Block block(JsonValue block) {
        if (block.raw() instanceof String text) {
            return new Block.Text(text);
        }
        String result = Block.textOf(blocks(block.get("content")));
        return switch (block.get("type").text()) {
            case "tool_use" ->
                new Block.ToolUse(block.get("id").text(), block.get("name").text(), block.get("input"));
            case "tool_result" ->
                new Block.ToolResult(
                        block.get("tool_use_id").text(),
                        result,
                        block.get("is_error").isTrue());
            default ->
                block.has("text")
                        ? new Block.Text(block.get("text").text())
                        : new Block.Other(block.get("input"), result);
        };
    }
}
