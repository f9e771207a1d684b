package dev.kcp.runtime.server.mcp;

import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.ToolHint;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Set;

/**
 * Writes tools' annotations. The list of tools has a size limit, so those that would say nothing are left out.
 *
 * @param storeReaders the names of the tools that only read what kcp has stored
 */
record Annotations(List<String> storeReaders) {
    /** A promise that the tool has not made gets the cautious value. */
    McpSchema.ToolAnnotations of(Tool<?> tool, String name) {
        Set<ToolHint> hints = tool.hints();
        boolean readOnly = tool.isReadOnly();
        McpSchema.ToolAnnotations.Builder annotations = McpSchema.ToolAnnotations.builder()
                .readOnlyHint(readOnly)
                .openWorldHint(!hints.contains(ToolHint.CLOSED_WORLD)
                        && !hints.contains(ToolHint.STORE_ONLY)
                        && !(readOnly && storeReaders.contains(name)));
        if (!readOnly) {
            annotations.destructiveHint(!hints.contains(ToolHint.ADDITIVE));
            if (hints.contains(ToolHint.IDEMPOTENT)) {
                annotations.idempotentHint(true);
            }
        }
        return annotations.build();
    }
}
