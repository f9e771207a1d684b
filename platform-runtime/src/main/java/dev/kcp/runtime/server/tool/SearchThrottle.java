package dev.kcp.runtime.server.tool;

import dev.kcp.api.config.Config;
import dev.kcp.api.hook.Session;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.config.RuntimeSettings;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Slows a model that searches in a loop: its hits get fewer. It is never left without an answer. */
final class SearchThrottle {
    /** The most hits for each query, and what the model is told. */
    record Limit(int hits, String note) {}

    private static final int THROTTLED_HITS = 3;

    private final Config config;
    private final InstantSource clock;
    private final Map<String, Deque<Instant>> calls = new HashMap<>();

    SearchThrottle(Config config, InstantSource clock) {
        this.config = config;
        this.clock = clock;
    }

    /** Counts a call, and gives its limit if it has one. */
    synchronized Optional<Limit> count(Session session) {
        int maxCalls = config.get(RuntimeSettings.THROTTLE_MAX);
        int seconds = config.get(RuntimeSettings.THROTTLE_WINDOW);
        Instant now = clock.instant();
        calls.values()
                .forEach(times ->
                        times.removeIf(time -> !time.plusSeconds(seconds).isAfter(now)));
        calls.values().removeIf(Deque::isEmpty);
        if (maxCalls == 0) {
            return Optional.empty();
        }
        Deque<Instant> times = calls.computeIfAbsent(
                (session.id().isEmpty() ? session.folder().toString() : session.id()) + "/" + session.agentId(),
                _ -> new ArrayDeque<>());
        times.add(now);
        if (times.size() > 2 * maxCalls + 1) {
            times.removeFirst();
        }
        int hits = times.size() > 2 * maxCalls ? 1 : THROTTLED_HITS;
        return times.size() <= maxCalls
                ? Optional.empty()
                : Optional.of(new Limit(
                        hits,
                        "throttled to " + Text.count(hits, "hit") + " after more than "
                                + Text.count(maxCalls, "search", "searches") + " in " + Text.count(seconds, "second")
                                + "; one call takes several queries"));
    }
}
