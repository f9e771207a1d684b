package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.json.JsonValue;
import java.util.HashMap;
import java.util.Map;

/**
 * How many tokens went into a conversation: for each context, up to each compaction, the largest size that the API
 * reported. That includes the system prompt. A context is never taken for less than a token per four characters.
 */
final class SessionSize {
    private static final int CHARS_PER_TOKEN = 4;

    private static final class Context {
        long peak;
        long chars;

        long tokens() {
            return Math.max(peak, chars / CHARS_PER_TOKEN);
        }
    }

    private final Map<String, Context> open = new HashMap<>();
    private long closed;

    void add(TranscriptRecord record) {
        Context ended = record.type() == TranscriptRecord.Type.SUMMARY ? open.remove(record.context()) : null;
        closed += ended == null ? 0 : ended.tokens();
        Context context = open.computeIfAbsent(record.context(), _ -> new Context());
        context.peak = Math.max(context.peak, record.message().tokens());
        context.chars += record.message().text().length();
        for (Block block : record.message().content()) {
            context.chars += switch (block) {
                case Block.Text _ -> 0;
                case Block.ToolUse call -> chars(call.input());
                case Block.ToolResult result -> result.text().length();
                case Block.Other other -> chars(other.input()) + other.result().length();
            };
        }
    }

    long tokens() {
        return closed + open.values().stream().mapToLong(Context::tokens).sum();
    }

    private static int chars(JsonValue input) {
        return input.raw() == null ? 0 : input.fields().toString().length();
    }
}
