package dev.kcp.plugins.claudecode.client;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The client's tools, and what kind each is. */
public final class ToolNames {
    /** What the client puts before the name of each of kcp's tools. */
    public static final String KCP_PREFIX = "mcp__plugin_kcp_kcp__";

    /** What it puts there if the user has added kcp as a plain MCP server. */
    private static final String PLAIN_KCP_PREFIX = "mcp__kcp__";

    /** Both of those. */
    public static final List<String> KCP_PREFIXES = List.of(KCP_PREFIX, PLAIN_KCP_PREFIX);

    private ToolNames() {}

    /** A call with its kind and subject. */
    public static ToolCall call(String id, String tool, JsonValue input) {
        ToolCall.Kind kind = kindOf(tool);
        String subject = switch (kind) {
            case SHELL -> input.get("command").text();
            case KCP -> tool.substring((tool.startsWith(KCP_PREFIX) ? KCP_PREFIX : PLAIN_KCP_PREFIX).length());
            default -> firstOf(input, "file_path", "notebook_path", "url", "pattern");
        };
        boolean malformed =
                kind == ToolCall.Kind.SHELL && input.get("command").string().isEmpty();
        return new ToolCall(id, tool, input.fields(), malformed ? ToolCall.Kind.OTHER : kind, subject);
    }

    public static boolean isMcp(String tool) {
        return tool.startsWith("mcp__");
    }

    /** The tool that permission rules name for a kind. */
    public static Optional<String> ofKind(ToolCall.Kind kind) {
        return Stream.of("Bash", "Read", "Grep", "Edit", "WebFetch")
                .filter(tool -> kindOf(tool) == kind)
                .findFirst();
    }

    private static ToolCall.Kind kindOf(String tool) {
        return switch (tool) {
            case "Bash" -> ToolCall.Kind.SHELL;
            case "Read" -> ToolCall.Kind.READ;
            case "Grep" -> ToolCall.Kind.SEARCH;
            case "Edit", "MultiEdit", "Write", "NotebookEdit" -> ToolCall.Kind.EDIT;
            case "WebFetch" -> ToolCall.Kind.FETCH;
            default ->
                tool.startsWith(KCP_PREFIX) || tool.startsWith(PLAIN_KCP_PREFIX)
                        ? ToolCall.Kind.KCP
                        : isMcp(tool) ? ToolCall.Kind.MCP : ToolCall.Kind.OTHER;
        };
    }

    private static String firstOf(JsonValue input, String... fields) {
        for (String field : fields) {
            Optional<String> value = input.get(field).string();
            if (value.isPresent()) {
                return value.get();
            }
        }
        return "";
    }
}
