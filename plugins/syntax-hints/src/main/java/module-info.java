import org.jspecify.annotations.NullMarked;

/** Gives syntax hints from manifests, generates manifests from help text, and serves their authors. */
@NullMarked
module dev.kcp.plugins.syntaxhints {
    requires dev.kcp.api;
    requires dev.kcp.manifests;
    requires dev.kcp.support;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.syntaxhints.SyntaxHintsPlugin;
}
