package dev.kcp.api.hook;

/**
 * The context is about to be replaced by a summary; a {@link SessionStart} follows. It takes no added context.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public record PreCompact(Session session) implements HookEvent {}
