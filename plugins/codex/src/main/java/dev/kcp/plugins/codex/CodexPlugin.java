package dev.kcp.plugins.codex;

import dev.kcp.api.Plugin;
import dev.kcp.plugins.codex.client.CodexFolders;
import java.util.List;

/** All that kcp knows of Codex CLI. */
public final class CodexPlugin implements Plugin {
    @Override
    public List<String> variables() {
        return List.of(CodexFolders.VARIABLE);
    }
}
