package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.plugins.claudecode.transcript.TranscriptRecord.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Turns the entries that kcp's archive has of a conversation back into records. */
final class ArchivedRecords {
    /** {@link Entry.Call#of} writes each argument after its name, at the start of a line. */
    private static final Pattern BEFORE_ARGUMENT = Pattern.compile("\n(?=-?[a-z][a-z_]*: )");

    private final Consumer<TranscriptRecord> consumer;
    private long lastSize;

    ArchivedRecords(Consumer<TranscriptRecord> consumer) {
        this.consumer = consumer;
    }

    void add(Entry entry) {
        switch (entry) {
            case Entry.Prompt prompt -> put(entry, TranscriptRecord.Type.USER, new Block.Text(prompt.text()));
            case Entry.Answer answer -> put(entry, TranscriptRecord.Type.ASSISTANT, new Block.Text(answer.text()));
            case Entry.Note note -> put(entry, TranscriptRecord.Type.META, new Block.Text(note.text()));
            case Entry.Call call ->
                put(
                        entry,
                        TranscriptRecord.Type.ASSISTANT,
                        new Block.ToolUse(
                                call.id(), call.effect() == Entry.Effect.RUNS ? "Bash" : call.tool(), input(call)));
            case Entry.Result result ->
                put(
                        entry,
                        TranscriptRecord.Type.USER,
                        new Block.ToolResult(result.id(), SavedOutputs.shown(result.text()), result.failed()));
            case Entry.Usage usage -> request(usage);
            default -> {
                // Later versions have more kinds.
            }
        }
    }

    /** The archive does not mark compactions. A context that has lost a tenth of its size has had one. */
    private void request(Entry.Usage usage) {
        if (usage.sent() < 0.9 * lastSize) {
            put(usage, TranscriptRecord.Type.SUMMARY, Message.NONE);
        }
        lastSize = usage.sent();
        var tokens = new TranscriptRecord.Usage(
                usage.input(), usage.output(), usage.cacheRead(), usage.cacheWrite(), usage.longCacheWrite());
        put(usage, TranscriptRecord.Type.ASSISTANT, new Message(usage.id(), "", List.of(), tokens));
    }

    private static JsonValue input(Entry.Call call) {
        if (call.effect() == Entry.Effect.RUNS) {
            return new JsonValue(Map.of("command", call.text()));
        }
        var input = new LinkedHashMap<String, String>();
        for (String argument : BEFORE_ARGUMENT.split(call.text(), -1)) {
            String[] parts = argument.split(": ", 2);
            if (input.isEmpty() && argument.startsWith("/")) {
                input.put("file_path", argument);
            } else if (parts.length == 2) {
                input.merge(parts[0], parts[1], (first, second) -> first + "\n" + second);
            }
        }
        return new JsonValue(input);
    }

    private void put(Entry entry, TranscriptRecord.Type type, Block block) {
        put(entry, type, new Message("", "", List.of(block), null));
    }

    private void put(Entry entry, TranscriptRecord.Type type, Message message) {
        Origin origin = entry.origin();
        consumer.accept(new TranscriptRecord(
                type,
                "",
                "",
                origin.session(),
                !origin.agent().isEmpty(),
                origin.agent(),
                origin.folder(),
                origin.branch(),
                origin.time(),
                message,
                JsonValue.NULL,
                "",
                TranscriptRecord.ModMark.UNKNOWN,
                null));
    }
}
