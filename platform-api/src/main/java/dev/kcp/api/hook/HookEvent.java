package dev.kcp.api.hook;

/**
 * Something that happened in an agent's session. Later versions add events, so the set is not sealed.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface HookEvent {
    /** The conversation in which the event happened. */
    Session session();
}
