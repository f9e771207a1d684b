package dev.kcp.plugins.codex.hook;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.json.JsonValue;

/** Writes the reply to one hook. It never has a decision, changed input or changed output. */
record HookReply(String event) implements Hook.Replier {
    @Override
    public JsonValue reply(Hook.Answer answer) {
        JsonValue reply = answer.context().isEmpty()
                ? JsonValue.EMPTY_OBJECT
                : JsonValue.EMPTY_OBJECT.with(
                        "hookSpecificOutput",
                        JsonValue.EMPTY_OBJECT
                                .with("hookEventName", event)
                                .with("additionalContext", answer.context()));
        return answer.notice().isEmpty() ? reply : reply.with("systemMessage", answer.notice());
    }
}
