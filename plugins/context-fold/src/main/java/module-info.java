import org.jspecify.annotations.NullMarked;

/** Replaces old tool results with stubs, when that pays. */
@NullMarked
module dev.kcp.plugins.contextfold {
    requires dev.kcp.api;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.contextfold.ContextFoldPlugin;
}
