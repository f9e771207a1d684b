package dev.kcp.runtime.server.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.search.Hit;
import dev.kcp.api.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code count_only} answers: how much a search would bring, without the text. */
record ResultCount(
        boolean countOnly,
        List<String> queries,
        @Nullable String profile,
        boolean memoryApplied,
        int totalChunks,
        long estimatedBytes,
        long estimatedTokens,
        List<String> sourcesMatched,
        String recommendation) {
    /** Beyond this many tokens, a subagent had better do the reading. */
    private static final int INLINE_TOKENS = 20_000;

    static ResultCount of(List<String> queries, @Nullable String profile, List<Hit> hits) {
        long bytes = hits.stream()
                .mapToLong(hit -> hit.snippet().getBytes(UTF_8).length)
                .sum();
        return new ResultCount(
                true,
                queries,
                profile,
                false,
                hits.size(),
                bytes,
                bytes / 4,
                hits.stream()
                        .map(hit -> Text.oneLine(hit.fields().getOrDefault("label", hit.collection()), 100))
                        .distinct()
                        .toList(),
                bytes / 4 <= INLINE_TOKENS ? "inline" : "delegate");
    }
}
