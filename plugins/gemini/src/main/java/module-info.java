import org.jspecify.annotations.NullMarked;

/** All that kcp knows of Gemini CLI. */
@NullMarked
module dev.kcp.plugins.gemini {
    requires dev.kcp.api;
    requires dev.kcp.support;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.gemini.GeminiPlugin;
}
