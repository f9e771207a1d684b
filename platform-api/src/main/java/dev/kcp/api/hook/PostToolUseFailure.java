package dev.kcp.api.hook;

/**
 * A call failed or was interrupted. Added context arrives with the error.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public record PostToolUseFailure(Session session, ToolCall call, ToolResult result) implements HookEvent {}
