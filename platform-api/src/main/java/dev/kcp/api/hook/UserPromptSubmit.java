package dev.kcp.api.hook;

/**
 * A prompt is about to be sent, perhaps one that no person typed. Added context goes with it.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public record UserPromptSubmit(Session session, String prompt) implements HookEvent {}
