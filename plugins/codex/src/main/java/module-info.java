import org.jspecify.annotations.NullMarked;

/** All that kcp knows of Codex CLI. */
@NullMarked
module dev.kcp.plugins.codex {
    requires dev.kcp.api;
    requires dev.kcp.support;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.codex.CodexPlugin;
}
