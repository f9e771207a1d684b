import org.jspecify.annotations.NullMarked;

/** Tells how full the context is, and carries the task over a compaction. */
@NullMarked
module dev.kcp.plugins.contextbudget {
    requires dev.kcp.api;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.contextbudget.ContextBudgetPlugin;
}
