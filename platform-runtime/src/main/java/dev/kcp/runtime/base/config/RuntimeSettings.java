package dev.kcp.runtime.base.config;

import dev.kcp.api.config.Setting;
import dev.kcp.runtime.base.Regexes;
import java.util.List;

/** The keys of {@code config.yaml} that belong to no plugin. */
public final class RuntimeSettings {
    public static final Setting<Integer> IDLE_SECONDS = Setting.number(
            "daemon.idle_seconds", 900, 1, 30 * 86_400, "The daemon exits this long after its last client left");
    public static final Setting<Integer> STAGE_DEADLINE_MS = Setting.number(
            "hooks.stage_deadline_ms",
            1_000,
            10,
            3_000,
            "A stage that takes longer is skipped; large output adds 100 ms a megabyte");
    public static final Setting<Integer> RETENTION_DAYS =
            Setting.number("originals.retention_days", 14, 1, 3_650, "How long the full text of cut output is kept");
    public static final Setting<Integer> ORIGINALS_MB = Setting.number(
            "originals.max_mb", 500, 1, 1_000_000, "Above this total, the huge originals go, and then the oldest");
    public static final Setting<List<String>> DISABLED_PLUGINS =
            Setting.list("plugins.disabled", "The ids of plugins that do not run");
    public static final Setting<List<String>> DISABLED_STAGES =
            Setting.list("pipeline.disabled", "The names of stages that do not run");
    public static final Setting<List<String>> STAGE_ORDER =
            Setting.list("pipeline.order", "Stages that trade places so as to run in this order");
    public static final Setting<List<String>> STAGE_SWAPS =
            Setting.list("pipeline.swap", "Entries old=new: the stage new runs in place of old");

    public static final Setting<List<String>> EXCLUDED = Setting.list(
            "privacy.exclude", "Folders of which nothing is stored, with all below them and their other checkouts");
    public static final Setting<List<String>> MASK_PATTERNS = Setting.checkedList(
            "privacy.mask_patterns",
            Regexes::checkMaskPattern,
            "More kinds of secret, as RE2 patterns; of one with a group, only the group is masked");
    public static final Setting<Boolean> SNAPSHOTS = Setting.flag(
            "backup.snapshots", true, "Keep two daily snapshots of the archive and the notes, to repair damage from");
    public static final Setting<Integer> HTTP_PORT =
            Setting.number("http.port", 0, 0, 65_535, "The loopback port that answers HTTP with the token; 0 for none");
    public static final Setting<Boolean> LEGACY_PORTS = Setting.flag(
            "http.legacy_ports", false, "Answer old clients on the ports 7734 and 7735, without the token");

    public static final Setting<Boolean> LIST_ALIASES =
            Setting.flag("mcp.list_aliases", false, "List tools under their old names too; those always answer");

    public static final Setting<Integer> SEARCH_LIMIT =
            Setting.number("search.default_limit", 10, 1, 100, "The most hits of a search that names no limit");
    public static final Setting<Integer> SNIPPET = Setting.number(
            "search.snippet_bytes",
            2_000,
            100,
            30_000,
            "The size of the first passages that the model gets for each of its queries");
    public static final Setting<Integer> TOP_HITS =
            Setting.number("search.top_result_count", 3, 0, 100, "How many passages have that size");
    public static final Setting<Integer> LATER_SNIPPET =
            Setting.number("search.secondary_snippet_bytes", 800, 100, 30_000, "The size of the passages after those");
    public static final Setting<Integer> THROTTLE_MAX = Setting.number(
            "search.throttle_max",
            8,
            0,
            10_000,
            "After so many searches in the window the model gets three hits, and after twice as many one; 0 for no throttle");
    public static final Setting<Integer> THROTTLE_WINDOW =
            Setting.number("search.throttle_window_secs", 60, 1, 3_600, "The length of that window");

    public static final Setting<String> FUSION = Setting.choice(
            "search.fusion",
            "scores",
            List.of("scores", "rrf"),
            "How words and meaning are joined: by their scores, or by reciprocal rank fusion");
    public static final Setting<Double> KEYWORD_WEIGHT =
            Setting.decimal("search.keyword_weight", 1, 0, 100, "How much the words count");
    public static final Setting<Double> VECTOR_WEIGHT =
            Setting.decimal("search.vector_weight", 1, 0, 100, "How much meaning counts");

    public static final Setting<Integer> TEAM_WAIT = Setting.number(
            "search.team_wait_ms",
            300,
            0,
            5_000,
            "How long the model's search waits for teammates' hits once it has yours");

    /** While one of these may be misread, nothing is stored. */
    static final List<Setting<?>> PRIVACY = List.of(EXCLUDED, MASK_PATTERNS);

    public static final List<Setting<?>> ALL = List.of(
            IDLE_SECONDS,
            STAGE_DEADLINE_MS,
            RETENTION_DAYS,
            ORIGINALS_MB,
            DISABLED_PLUGINS,
            DISABLED_STAGES,
            STAGE_ORDER,
            STAGE_SWAPS,
            EXCLUDED,
            MASK_PATTERNS,
            SNAPSHOTS,
            HTTP_PORT,
            LEGACY_PORTS,
            LIST_ALIASES,
            SEARCH_LIMIT,
            SNIPPET,
            TOP_HITS,
            LATER_SNIPPET,
            THROTTLE_MAX,
            THROTTLE_WINDOW,
            FUSION,
            KEYWORD_WEIGHT,
            VECTOR_WEIGHT,
            TEAM_WAIT);

    private RuntimeSettings() {}
}
