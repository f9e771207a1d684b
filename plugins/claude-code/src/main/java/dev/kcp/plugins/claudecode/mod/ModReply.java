package dev.kcp.plugins.claudecode.mod;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.Session;
import dev.kcp.api.json.JsonValue;
import dev.kcp.plugins.claudecode.hook.Payload;
import java.util.function.UnaryOperator;

/** Writes the reply to a result. The mod's side of all replies is in {@code protocol.ts}. */
public record ModReply(UnaryOperator<String> frame) implements Hook.Replier {
    /** Every reply has this field, which tells it from the empty one that stands for a fault. */
    public static final JsonValue OK = JsonValue.EMPTY_OBJECT.with("ok", true);

    /** A hook for which no stage runs. */
    public static Hook fixed(Payload payload, Session session, JsonValue reply) {
        return new Hook(payload.event(), session, null, null, 0, _ -> reply);
    }

    @Override
    public JsonValue reply(Hook.Answer answer) {
        String replacement = answer.replacement();
        JsonValue reply = replacement == null ? OK : OK.with("text", frame.apply(replacement));
        return answer.context().isEmpty() ? reply : reply.with("context", answer.context());
    }
}
