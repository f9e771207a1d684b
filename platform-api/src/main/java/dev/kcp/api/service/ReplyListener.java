package dev.kcp.api.service;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.tool.Caller;
import java.util.Optional;

/**
 * Hears the replies of kcp's MCP tools to calls that no hook has announced, as with a client that has only the MCP
 * server. A hook may still report such a call later. The reply waits for the listener; if that fails, it goes out as it is.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
@FunctionalInterface
public interface ReplyListener {
    /** The variable of an MCP caller that names its connection. It is empty once a hook has come through that. */
    String CONNECTION = "KCP_CONNECTION";

    /**
     * Takes a reply that is about to be sent. It is not called for one of which nothing may be stored.
     *
     * @param session as {@link #sessionOf} gives it
     * @return a text to add to the reply, if any
     */
    Optional<String> replied(Session session, ToolCall call, ToolResult result);

    /** The caller's session. If its client names none, the MCP connection stands for one. */
    static Session sessionOf(Caller caller) {
        return caller.variable(CONNECTION)
                .filter(_ -> caller.session().id().isEmpty())
                .map(connection -> new Session(connection, null, caller.folder(), null))
                .orElse(caller.session());
    }
}
