package dev.kcp.api.hook;

/**
 * The session ended. The client waits for about a second at most. It takes no added context.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public record SessionEnd(Session session) implements HookEvent {}
