/** The runtime's own two tools, {@code search} and {@code show}, each declared once for MCP and the command line. */
package dev.kcp.runtime.server.tool;
