package dev.kcp.api.agent;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.tool.Caller;

/**
 * A payload as it reached kcp.
 *
 * @param payload a JSON object
 * @param channel the way by which it came
 * @param caller the folder and the variables of the process that sent it
 * @apiNote Experimental.
 * @since 1.1
 */
public record HookInput(JsonValue payload, Channel channel, Caller caller) {
    /** The way by which it came. Later versions add ways. */
    public enum Channel {
        /** {@code kcp hook}, or HTTP with the token. */
        COMMAND,
        /** The arguments of the MCP tool {@code kcp_hook}. */
        MCP,
        /** The arguments of a {@code kcp_hook} that missed the daemon's start. The client has gone on, and gets no answer. */
        LATE,
        /** HTTP without the token. The sender may be any user of the machine, so kcp reads no file that it names. */
        UNTRUSTED,
        /** {@code kcp hook --trace}. Nothing may be changed or remembered. */
        TRACE
    }
}
