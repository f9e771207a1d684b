package dev.kcp.plugins.legacyimport;

import dev.kcp.api.config.FormerKeys;
import java.util.HashMap;
import java.util.Map;

/** The old tools' settings that kcp has under another name, or not at all. */
final class OldKeys {
    static final String STALE_DAYS = "cleanup.stale_db_days";
    static final String RETENTION = "originals.retention_days";

    /** bpcontext's keys, each with kcp's. */
    static final Map<String, String> RENAMED = Map.ofEntries(
            Map.entry("general.head_ratio", "capture.head_ratio"),
            Map.entry("general.preview_threshold_bytes", "capture.preview_threshold_bytes"),
            Map.entry(STALE_DAYS, RETENTION));

    /** bpcontext's keys, each with the reason. */
    static final Map<String, String> NOT_NEEDED = Map.of(
            "general.max_stdout_bytes", "kcp indexes the whole output, up to capture.max_mb",
            "embeddings.model", "kcp brings its own model",
            "embeddings.model_dir", "kcp brings its own model",
            "knowledge.db_path", "kcp has one index for everything");

    private static final String IN_A_MANIFEST = "it belongs in a command's manifest; for all commands, use ";

    /** kcp-commands and kcp-memory had no config file, but a flag, a list and manifests. */
    private static final Map<String, String> ELSEWHERE = Map.of(
            "knowledge.sources", "add each folder with 'kcp knowledge add', or all of bpcontext's with 'kcp import'",
            "port", "use http.port, or http.legacy_ports for the ports of kcp-commands and kcp-memory",
            "suppress", "list the programs in suppress.txt beside config.yaml, as for kcp-commands",
            "output_schema.enable_filter", IN_A_MANIFEST + "filter.level",
            "output_schema.max_lines", IN_A_MANIFEST + "filter.max_chars");

    private OldKeys() {}

    static FormerKeys all() {
        var advice = new HashMap<>(ELSEWHERE);
        RENAMED.forEach((old, key) -> advice.put(old, "that is bpcontext's name for '" + key + "', so use that"));
        NOT_NEEDED.forEach((old, reason) -> advice.put(old, "leave out this key of bpcontext, since " + reason));
        return new FormerKeys(advice);
    }
}
