package dev.kcp.api.service;

import dev.kcp.api.hook.Session;
import java.util.Optional;

/**
 * A {@link Service} that names command lines for the reports of savings. It is never called on a hook's path.
 *
 * @apiNote Stable.
 * @since 1.0
 */
@FunctionalInterface
public interface CommandCatalog {
    /**
     * What a line is about.
     *
     * @param name such as {@code git-log}; never with the line's arguments
     * @param hasFilter whether something knows its output, beyond the general filter
     */
    record Entry(String name, boolean hasFilter) {}

    /** Describes a shell line; empty to leave it to the next catalog. It is called from any thread, and has five seconds. */
    Optional<Entry> describe(Session session, String command);

    /**
     * The line that a report prints under the commands without a filter, on how to give them one; empty for none.
     *
     * @since 1.1
     */
    default String filterAdvice() {
        return "";
    }
}
