package dev.kcp.runtime.pipeline.savings;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How many tokens went into a conversation: for each context, up to each compaction, the largest size that the API
 * reported. That includes the system prompt. A context is never taken for less than a token per four characters.
 */
public final class SessionSize {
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

    /** Of a session's transcript, with those of its subagents. */
    static long of(Path transcript) throws IOException {
        var size = new SessionSize();
        Transcripts.read(transcript, size::add);
        for (Path file : Transcripts.below(Path.of(transcript.toString().replaceFirst("\\.jsonl$", ""), "subagents"))) {
            Transcripts.read(file, size::add);
        }
        return size.tokens();
    }

    public void add(JsonNode record) {
        if (!Transcripts.isMessage(record)) {
            return;
        }
        Context ended = record.path("isCompactSummary").asBoolean() ? open.remove(Transcripts.agentOf(record)) : null;
        closed += ended == null ? 0 : ended.tokens();
        Context context = open.computeIfAbsent(Transcripts.agentOf(record), _ -> new Context());
        JsonNode usage = record.path("message").path("usage");
        context.peak = Math.max(
                context.peak,
                Stream.of("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
                        .mapToLong(name -> usage.path(name).asLong())
                        .sum());
        JsonNode content = record.path("message").path("content");
        context.chars += Transcripts.textOf(content).length();
        for (JsonNode block : content) {
            context.chars += Transcripts.textOf(block.path("content")).length()
                    + (block.has("input") ? block.path("input").toString().length() : 0);
        }
    }

    public long tokens() {
        return closed + open.values().stream().mapToLong(Context::tokens).sum();
    }
}
