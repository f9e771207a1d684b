package dev.kcp.api.agent;

/**
 * How an agent's client treats kcp's MCP server, beyond the specification.
 *
 * @param toolPrefix what it puts before the name of each of kcp's tools, which the model pays for
 * @param callIdField the field of a request's {@code _meta} that has the id of the call, as the hooks know it; empty for none
 * @param alwaysLoadField the field of a tool's {@code _meta} that keeps its schema from being deferred; empty for none
 * @param maxResultField the field of a tool's {@code _meta} that says how many characters it may return; empty for none
 * @apiNote Experimental.
 * @since 1.1
 */
public record McpDialect(String toolPrefix, String callIdField, String alwaysLoadField, String maxResultField) {}
