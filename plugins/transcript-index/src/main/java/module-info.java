import org.jspecify.annotations.NullMarked;

/** Keeps the sessions of coding agents, and makes them searchable. */
@NullMarked
module dev.kcp.plugins.transcriptindex {
    requires dev.kcp.api;
    requires dev.kcp.manifests;
    requires dev.kcp.support;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.transcriptindex.TranscriptIndexPlugin;
}
