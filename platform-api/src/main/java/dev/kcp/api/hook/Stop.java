package dev.kcp.api.hook;

/**
 * A turn ended, or a subagent did if the session names one. It takes no added context.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public record Stop(Session session) implements HookEvent {}
