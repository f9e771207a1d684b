package dev.kcp.runtime.pipeline.savings;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sessions whose size is known.
 *
 * @param size their tokens without kcp
 * @param net what was saved in them, less the costs that belong to no session
 */
public record WholeSessions(long size, long net) {
    /** Takes what was saved in each session, and its size without kcp where that is known. */
    public static WholeSessions of(Map<String, Long> saved, Map<String, Long> sizes) {
        return new WholeSessions(
                saved.keySet().stream()
                        .mapToLong(session -> sizes.getOrDefault(session, 0L))
                        .sum(),
                saved.entrySet().stream()
                        .filter(session -> sizes.containsKey(session.getKey())
                                || session.getKey().isEmpty())
                        .mapToLong(Map.Entry::getValue)
                        .sum());
    }

    @Nullable
    Double share() {
        return size <= 0 ? null : (double) net / size;
    }
}
