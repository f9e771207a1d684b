import org.jspecify.annotations.NullMarked;

/** Logs shell commands to {@code events.jsonl}, and makes that file searchable. */
@NullMarked
module dev.kcp.plugins.eventlog {
    requires dev.kcp.api;
    requires dev.kcp.manifests;
    requires dev.kcp.support;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.eventlog.EventLogPlugin;
}
