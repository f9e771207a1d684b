package dev.kcp.plugins.contextbudget;

import dev.kcp.api.config.Setting;
import java.util.List;

/** The section {@code context} of the config. */
final class Settings {
    static final Setting<Boolean> ALERTS = Setting.flag("context.alerts", true, "Tell the model as its context fills");
    static final Setting<Integer> BUDGET = Setting.number(
            "context.budget_tokens", 200_000, 1_000, 100_000_000, "The window's size, where the client gives none");
    static final Setting<Integer> STALE_MINUTES = Setting.number(
            "context.stale_threshold_minutes", 30, 0, 100_000, "A source that is unused for longer is stale");
    static final Setting<Double> RECENCY =
            Setting.decimal("context.recency_weight", 0.4, 0, 100, "How much a recent use adds to relevance");
    static final Setting<Double> FREQUENCY =
            Setting.decimal("context.frequency_weight", 0.3, 0, 100, "How much frequent use adds to relevance");
    static final Setting<Double> STALENESS =
            Setting.decimal("context.staleness_weight", 0.3, 0, 100, "How much being stale takes from relevance");

    static final List<Setting<?>> ALL = List.of(ALERTS, BUDGET, STALE_MINUTES, RECENCY, FREQUENCY, STALENESS);

    private Settings() {}
}
