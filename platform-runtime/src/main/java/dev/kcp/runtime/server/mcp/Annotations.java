package dev.kcp.runtime.server.mcp;

import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.ToolHint;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Writes tools' annotations. They are for the client, and cost the model nothing.
 *
 * @param storeReaders the names of the tools that only read what kcp has stored
 */
record Annotations(List<String> storeReaders) {
    /** A promise that the tool has not made gets the cautious value. */
    McpSchema.ToolAnnotations of(Tool<?> tool, String name) {
        Set<ToolHint> hints = tool.hints();
        boolean readOnly = tool.isReadOnly();
        return McpSchema.ToolAnnotations.builder()
                .title(title(tool.mcpName().orElse(name)))
                .readOnlyHint(readOnly)
                .destructiveHint(!readOnly && !hints.contains(ToolHint.ADDITIVE))
                .idempotentHint(readOnly || hints.contains(ToolHint.IDEMPOTENT))
                .openWorldHint(!hints.contains(ToolHint.CLOSED_WORLD)
                        && !hints.contains(ToolHint.STORE_ONLY)
                        && !(readOnly && storeReaders.contains(name)))
                .build();
    }

    /** "Memory search" for {@code kcp_memory_search}. */
    private static String title(String name) {
        String words = name.replaceFirst("^kcp_", "").replaceAll("[_-]+", " ").strip();
        return words.isEmpty() ? name : words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }
}
