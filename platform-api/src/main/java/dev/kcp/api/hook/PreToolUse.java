package dev.kcp.api.hook;

/**
 * A call is about to be checked and run. A denied one has no later event. Added context arrives with the result.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public record PreToolUse(Session session, ToolCall call) implements HookEvent {}
