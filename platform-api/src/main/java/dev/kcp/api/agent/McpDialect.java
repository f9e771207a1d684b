package dev.kcp.api.agent;

/**
 * How an agent's client treats kcp's MCP server, beyond the specification.
 *
 * @param toolPrefix what it puts before the name of each of kcp's tools, which the model pays for
 * @param callIdField the field of a request's {@code _meta} that has the id of the call, as the hooks know it; empty for none
 * @param alwaysLoadField the field of a tool's {@code _meta} that keeps its schema from being deferred; empty for none
 * @param maxResultField the field of a tool's {@code _meta} that says how many characters it may return; empty for none
 * @param clientName the name that it gives on connecting, by which it is known without {@code kcp mcp --agent NAME}; empty for none
 * @param takesAllTools false if tools that run, read or fetch would go around its sandbox or its approvals. It is then offered
 *     only those that keep to {@linkplain dev.kcp.api.tool.ToolHint#STORE_ONLY kcp's stores}
 * @apiNote Experimental.
 * @since 1.1
 */
public record McpDialect(
        String toolPrefix,
        String callIdField,
        String alwaysLoadField,
        String maxResultField,
        String clientName,
        boolean takesAllTools) {}
