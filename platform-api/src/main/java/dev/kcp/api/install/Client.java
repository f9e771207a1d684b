package dev.kcp.api.install;

/**
 * The agent's client that an {@link Installer} registers kcp with, as it is on this machine now.
 *
 * @param agent the {@linkplain dev.kcp.api.agent.Agent#name agent's name}, which {@code kcp install --agent} takes
 * @param title the client's name for people
 * @param isDefault whether {@code kcp install} registers with it unasked
 * @apiNote Experimental.
 * @since 1.1
 */
public record Client(String agent, String title, Status status, boolean isDefault) {
    /** How far the user has come with it. */
    public enum Status {
        /** There is no sign of it. */
        ABSENT,
        /** It is installed or has been used, without kcp. */
        FOUND,
        /** kcp was registered with it, whether or not that still works. */
        REGISTERED
    }
}
