package dev.kcp.plugins.capture;

import dev.kcp.api.tool.Caller;

/** Names a tool as its reader would call it. */
final class ToolName {
    private ToolName() {}

    /** For "read-chunks", the model gets the MCP tool, and a person the command. */
    static String of(String command, Caller caller) {
        return caller.isAgent() ? "kcp_" + command.replace('-', '_') : "'kcp " + command + "'";
    }
}
