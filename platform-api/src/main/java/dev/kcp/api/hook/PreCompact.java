package dev.kcp.api.hook;

/** The context is about to be replaced by a summary; a {@link SessionStart} follows. It takes no added context. */
public record PreCompact(Session session) implements HookEvent {}
