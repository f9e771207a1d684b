import org.jspecify.annotations.NullMarked;

/** All that kcp knows of Codex CLI. */
@NullMarked
module dev.kcp.plugins.codex {
    requires aircompressor;
    requires dev.kcp.api;
    requires dev.kcp.settings;
    requires dev.kcp.support;
    requires org.tomlj;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.codex.CodexPlugin;
}
