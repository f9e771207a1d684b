package dev.kcp.api.hook;

/**
 * A call succeeded, or went on in the background. Added context arrives with the result.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public record PostToolUse(Session session, ToolCall call, ToolResult result) implements HookEvent {}
