import org.jspecify.annotations.NullMarked;

/** Connects Claude Code: its hooks, install, permission rules and transcripts. */
@NullMarked
module dev.kcp.plugins.claudecode {
    requires com.fasterxml.jackson.databind;
    requires dev.kcp.api;
    requires dev.kcp.manifests;
    requires dev.kcp.settings;
    requires dev.kcp.support;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.claudecode.ClaudeCodePlugin;
}
