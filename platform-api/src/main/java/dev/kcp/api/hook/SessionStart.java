package dev.kcp.api.hook;

/**
 * A context begins. Added context reaches the model with the next prompt.
 *
 * @param session the conversation in which it happened
 * @param source {@code startup}, {@code resume}, {@code clear}, {@code fork} or {@code compact}
 * @apiNote Stable.
 * @since 1.0
 */
public record SessionStart(Session session, String source) implements HookEvent {}
