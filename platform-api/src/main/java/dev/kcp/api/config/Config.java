package dev.kcp.api.config;

import java.util.List;

/**
 * The user's settings. An edit of {@code config.yaml} applies from the next call, so read a value where it is used.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Config {
    /** The configured value; the default if there is none, or if it is a bad one, which the user is told. */
    <T> T get(Setting<T> setting);

    /**
     * Writes a value to {@code config.yaml}, for a plugin that takes over another program's settings. A value that the user has set stays.
     *
     * @throws dev.kcp.api.tool.BadInputException if the value breaks the setting's rule, or the file cannot be changed
     */
    default Offer offer(String key, List<String> values) {
        return Offer.UNKNOWN;
    }

    /**
     * Empties a list in {@code config.yaml}, for a command by which the user asks for that.
     *
     * @throws dev.kcp.api.tool.BadInputException if the file cannot be changed
     * @since 1.1
     */
    default void clear(Setting<List<String>> setting) {
        throw new UnsupportedOperationException("these settings cannot be changed");
    }

    /** What became of an {@link #offer}. */
    enum Offer {
        /** The value was written. */
        SET,
        /** The user has set one, or it is the default. */
        KEPT,
        /** No running plugin has such a setting. */
        UNKNOWN
    }
}
