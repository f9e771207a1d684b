package dev.kcp.runtime.pipeline.savings;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sessions whose size is known.
 *
 * @param size their tokens without kcp
 * @param net what was saved in them, less the costs that belong to no session
 */
record WholeSessions(long size, long net) {
    /** Takes each session's size without kcp, where it is known. */
    static WholeSessions of(Collection<Usage> usages, Map<String, Long> sizes) {
        return new WholeSessions(
                usages.stream()
                        .map(Usage::sessionId)
                        .distinct()
                        .mapToLong(session -> sizes.getOrDefault(session, 0L))
                        .sum(),
                usages.stream()
                        .filter(usage -> sizes.containsKey(usage.sessionId())
                                || usage.sessionId().isEmpty())
                        .mapToLong(usage -> usage.tokens().net())
                        .sum());
    }

    @Nullable
    Double share() {
        return size <= 0 ? null : (double) net / size;
    }
}
