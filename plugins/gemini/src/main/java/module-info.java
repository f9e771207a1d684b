import org.jspecify.annotations.NullMarked;

/** All that kcp knows of Gemini CLI. */
@NullMarked
module dev.kcp.plugins.gemini {
    requires com.fasterxml.jackson.databind;
    requires dev.kcp.api;
    requires dev.kcp.settings;
    requires dev.kcp.support;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.gemini.GeminiPlugin;
}
