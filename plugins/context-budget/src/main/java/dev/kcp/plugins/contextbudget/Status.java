package dev.kcp.plugins.contextbudget;

import dev.kcp.api.config.Config;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * A context's usage, with its sources rated.
 *
 * @param measured whether the usage rests on the transcript, and not on estimates alone
 * @param windowFromClient false if it is {@code context.budget_tokens}
 * @param sources the most relevant first, without the very small
 */
record Status(
        String sessionId,
        String agentId,
        long usedTokens,
        int windowTokens,
        long remainingTokens,
        int percent,
        boolean measured,
        boolean windowFromClient,
        long toolCalls,
        long toolTokens,
        List<Rated> sources) {
    private static final int MIN_TOKENS = 50;
    private static final double HALF_RECENT_MINUTES = 10;
    private static final double WHOLLY_STALE_MINUTES = 60;

    /** @param keep whether it is in the more relevant half, and not stale */
    record Rated(
            String name, long tokens, long uses, long idleMinutes, double relevance, boolean stale, boolean keep) {}

    static Status of(Ledger.State state, Config config, Instant now) {
        Gauge gauge = state.gauge();
        int budget = config.get(Settings.BUDGET);
        return new Status(
                state.key().sessionId(),
                state.key().agentId(),
                gauge.used(),
                gauge.size(budget),
                Math.max(0, gauge.size(budget) - gauge.used()),
                gauge.percent(budget),
                gauge.reported() > 0,
                gauge.window() > 0,
                gauge.calls(),
                gauge.fromCalls(),
                rate(state, config, now));
    }

    List<Rated> largest() {
        return sources.stream()
                .sorted(Comparator.comparingLong(Rated::tokens).reversed())
                .toList();
    }

    List<Rated> toKeep() {
        return sources.stream().filter(Rated::keep).toList();
    }

    /** The least relevant first. */
    List<Rated> toDrop() {
        return sources.reversed().stream().filter(source -> !source.keep()).toList();
    }

    private static List<Rated> rate(Ledger.State state, Config config, Instant now) {
        List<Source> sources = state.sources().stream()
                .filter(source -> source.tokens() >= MIN_TOKENS)
                .toList();
        long maxUses = sources.stream().mapToLong(Source::uses).max().orElse(1);
        Function<Source, Double> relevance = source -> {
            double idle = idleMinutes(source, now);
            double pastStale = Math.clamp(idle - config.get(Settings.STALE_MINUTES), 0, WHOLLY_STALE_MINUTES);
            return config.get(Settings.RECENCY) / (1 + idle / HALF_RECENT_MINUTES)
                    + config.get(Settings.FREQUENCY) * source.uses() / maxUses
                    - config.get(Settings.STALENESS) * pastStale / WHOLLY_STALE_MINUTES;
        };
        var rated = new ArrayList<Rated>();
        for (Source source : sources.stream()
                .sorted(Comparator.comparing(relevance).reversed().thenComparing(Source::name))
                .toList()) {
            double idle = idleMinutes(source, now);
            boolean stale = idle > config.get(Settings.STALE_MINUTES);
            rated.add(new Rated(
                    Labels.name(source.name(), state.project()),
                    source.tokens(),
                    source.uses(),
                    (long) idle,
                    Math.round(relevance.apply(source) * 1_000) / 1_000.0,
                    stale,
                    !stale && rated.size() * 2 < sources.size()));
        }
        return List.copyOf(rated);
    }

    private static double idleMinutes(Source source, Instant now) {
        return Math.max(0, Duration.between(source.time(), now).toMillis()) / 60_000.0;
    }
}
