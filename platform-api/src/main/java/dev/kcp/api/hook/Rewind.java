package dev.kcp.api.hook;

/**
 * The user went back to an earlier point of the conversation, or the hooks have missed a part of it. The model may no longer
 * have anything that it was shown. It takes no added context.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public record Rewind(Session session) implements HookEvent {}
