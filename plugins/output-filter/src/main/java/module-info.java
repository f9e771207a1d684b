import org.jspecify.annotations.NullMarked;

/** Shortens the output of tools. */
@NullMarked
module dev.kcp.plugins.outputfilter {
    requires com.fasterxml.jackson.core;
    requires dev.kcp.api;
    requires dev.kcp.manifests;
    requires dev.kcp.support;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.outputfilter.OutputFilterPlugin;
}
