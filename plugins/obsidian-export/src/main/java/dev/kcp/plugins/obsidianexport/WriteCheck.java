package dev.kcp.plugins.obsidianexport;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;

/** The daemon writes the notes outside any sandbox, so it writes none for the shell of an agent that may write no file. */
final class WriteCheck {
    private WriteCheck() {}

    /** For the commands only: the client itself decides on a call of an MCP tool. */
    static void require(PluginContext context, Caller caller) {
        if (!caller.isAgent()) {
            return;
        }
        context.permissions(caller).refusingAll(ToolCall.Kind.EDIT).ifPresent(rule -> {
            throw new BadInputException("no note was written, since " + rule.source()
                    + " does not let kcp write files; the user can run this in a terminal");
        });
    }
}
