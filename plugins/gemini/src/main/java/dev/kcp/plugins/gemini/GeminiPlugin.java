package dev.kcp.plugins.gemini;

import dev.kcp.api.Plugin;
import dev.kcp.plugins.gemini.client.GeminiFolders;
import java.util.List;

/** All that kcp knows of Gemini CLI. */
public final class GeminiPlugin implements Plugin {
    @Override
    public List<String> variables() {
        return List.of(GeminiFolders.VARIABLE);
    }
}
