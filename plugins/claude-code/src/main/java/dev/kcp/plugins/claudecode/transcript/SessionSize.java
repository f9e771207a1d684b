package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.json.JsonValue;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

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

    void add(JsonValue record) {
        Context ended = record.get("isCompactSummary").isTrue() ? open.remove(Transcripts.agentOf(record)) : null;
        closed += ended == null ? 0 : ended.tokens();
        Context context = open.computeIfAbsent(Transcripts.agentOf(record), _ -> new Context());
        JsonValue usage = record.get("message").get("usage");
        context.peak = Math.max(
                context.peak,
                Stream.of("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
                        .mapToLong(name -> usage.get(name).number())
                        .sum());
        JsonValue content = record.get("message").get("content");
        context.chars += Transcripts.textOf(content).length();
        for (JsonValue block : content.items()) {
            context.chars += Transcripts.textOf(block.get("content")).length()
                    + (block.has("input")
                            ? block.get("input").fields().toString().length()
                            : 0);
        }
    }

    long tokens() {
        return closed + open.values().stream().mapToLong(Context::tokens).sum();
    }
}
