package dev.kcp.support;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.json.JsonValue;

/**
 * Writes the reply to one hook, in the shape that several clients share. It never has a decision, changed input or another tool's call.
 *
 * @param heldContext what kcp had to say before the call; may be empty
 */
public record HookReply(String event, String heldContext) implements Hook.Replier {
    /** A reply for which no context was held. */
    public HookReply(String event) {
        this(event, "");
    }

    @Override
    public JsonValue reply(Hook.Answer answer) {
        String context = heldContext.isEmpty() || answer.context().isEmpty()
                ? heldContext + answer.context()
                : heldContext + "\n" + answer.context();
        JsonValue reply = context.isEmpty()
                ? JsonValue.EMPTY_OBJECT
                : JsonValue.EMPTY_OBJECT.with(
                        "hookSpecificOutput",
                        JsonValue.EMPTY_OBJECT.with("hookEventName", event).with("additionalContext", context));
        return answer.notice().isEmpty() ? reply : reply.with("systemMessage", answer.notice());
    }
}
