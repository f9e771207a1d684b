package dev.kcp.api.hook;

import java.util.Map;

/**
 * The agent has left the schemas of these tools out of every request of a session. kcp counts the saving, and runs no stage.
 * An agent may report them together or one by one. A tool that is named again counts once.
 *
 * @param session the conversation
 * @param charsByTool by how many characters each tool's absence shortens a request
 * @param note what the agent adds to the context with this hook's reply, to tell the model of them; may be empty
 * @apiNote Experimental.
 * @since 1.1
 */
public record ToolsDeferred(Session session, Map<String, Integer> charsByTool, String note) implements HookEvent {
    /** Keeps an unmodifiable copy. */
    public ToolsDeferred {
        charsByTool = Map.copyOf(charsByTool);
    }

    /** A deferral without a note. */
    public ToolsDeferred(Session session, Map<String, Integer> charsByTool) {
        this(session, charsByTool, "");
    }
}
