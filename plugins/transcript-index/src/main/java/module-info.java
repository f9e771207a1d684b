import org.jspecify.annotations.NullMarked;

/** Keeps the sessions of Claude Code, Codex CLI and Gemini CLI, and makes them searchable. */
@NullMarked
module dev.kcp.plugins.transcriptindex {
    requires dev.kcp.api;
    requires dev.kcp.manifests;
    requires dev.kcp.support;

    provides dev.kcp.api.Plugin with
            dev.kcp.plugins.transcriptindex.TranscriptIndexPlugin;
}
