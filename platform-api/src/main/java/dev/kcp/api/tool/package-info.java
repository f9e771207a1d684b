/**
 * Operations that are declared once and offered over MCP, on the command line and over HTTP. Start at {@link
 * dev.kcp.api.tool.Tool}.
 *
 * @apiNote Stable.
 * @since 1.0
 */
package dev.kcp.api.tool;
