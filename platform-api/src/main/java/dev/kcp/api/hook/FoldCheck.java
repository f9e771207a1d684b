package dev.kcp.api.hook;

/**
 * The client could fold now. If a stage answers {@link Outcome#foldNow}, a {@link Fold} follows, and the prompt cache is lost
 * whatever comes of it. It is raised often, so answer from what earlier events have shown.
 *
 * @param session the conversation, or the subagent's
 * @param context its size and its cache
 * @apiNote Experimental.
 * @since 1.1
 */
public record FoldCheck(Session session, ContextState context) implements HookEvent {}
