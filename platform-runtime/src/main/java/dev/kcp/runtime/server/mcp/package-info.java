/** The MCP server: which tools it lists, its instructions, and its answers to requests. */
package dev.kcp.runtime.server.mcp;
