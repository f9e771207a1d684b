package dev.kcp.runtime.tool;

import dev.kcp.api.config.Config;
import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.config.RuntimeSettings;
import dev.kcp.runtime.text.Phrases;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Slows a model that searches in a loop: its hits get fewer, and then it has to wait. */
final class Throttle {
    private static final int REFUSED_AT_TIMES = 3;

    private final Config config;
    private final InstantSource clock;
    private final Map<String, Deque<Instant>> calls = new HashMap<>();

    Throttle(Config config, InstantSource clock) {
        this.config = config;
        this.clock = clock;
    }

    /**
     * Counts a call, and says why its hits are to be fewer, if they are.
     *
     * @throws BadInputException if there were far too many
     */
    synchronized Optional<String> admit(Session session) {
        int most = config.get(RuntimeSettings.THROTTLE_MAX);
        int seconds = config.get(RuntimeSettings.THROTTLE_WINDOW);
        Instant now = clock.instant();
        calls.values()
                .forEach(times ->
                        times.removeIf(time -> !time.plusSeconds(seconds).isAfter(now)));
        calls.values().removeIf(Deque::isEmpty);
        if (most == 0) {
            return Optional.empty();
        }
        Deque<Instant> times = calls.computeIfAbsent(
                (session.id().isEmpty() ? session.folder().toString() : session.id()) + "/" + session.agentId(),
                _ -> new ArrayDeque<>());
        if (times.size() >= most * REFUSED_AT_TIMES) {
            throw new BadInputException("throttled: " + times.size() + " searches in " + seconds
                    + " seconds (search.throttle_max); the next is possible in "
                    + Phrases.count(
                            Duration.between(now, times.getFirst().plusSeconds(seconds))
                                            .toSeconds()
                                    + 1,
                            "second")
                    + ", and one call takes several queries");
        }
        times.add(now);
        return times.size() > most
                ? Optional.of("throttled to fewer hits after " + most + " searches in " + seconds
                        + " seconds; one call takes several queries")
                : Optional.empty();
    }
}
