package dev.kcp.plugins.gemini.hook;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.json.JsonValue;
import dev.kcp.plugins.gemini.client.Names;

/** The client's tools, and what kind each is. */
final class ToolCalls {
    private ToolCalls() {}

    /** The call that a payload is about. */
    static ToolCall of(String id, JsonValue payload) {
        String tool = payload.get("tool_name").text();
        JsonValue input = payload.get("tool_input");
        ToolCall.Kind kind = switch (tool) {
            case Names.SHELL -> input.get("command").string().isPresent() ? ToolCall.Kind.SHELL : ToolCall.Kind.OTHER;
            case "read_file" -> ToolCall.Kind.READ;
            case "grep_search", "search_file_content" -> ToolCall.Kind.SEARCH;
            case "write_file", "replace" -> ToolCall.Kind.EDIT;
            case "web_fetch" -> ToolCall.Kind.FETCH;
            default ->
                tool.startsWith(Names.KCP_PREFIX)
                        ? ToolCall.Kind.KCP
                        : tool.startsWith("mcp_") ? ToolCall.Kind.MCP : ToolCall.Kind.OTHER;
        };
        String subject = switch (kind) {
            case SHELL -> input.get("command").text();
            case KCP -> tool.substring(Names.KCP_PREFIX.length());
            default ->
                input.get("file_path")
                        .string()
                        .or(() -> input.get("url").string())
                        .orElse(input.get("pattern").text());
        };
        return new ToolCall(id, tool, input.fields(), kind, subject);
    }
}
