package dev.kcp.api.service;

import java.nio.file.Path;
import java.util.List;

/**
 * A {@link Service} that adds to {@code kcp doctor}.
 *
 * @apiNote Stable.
 * @since 1.0
 */
@FunctionalInterface
public interface HealthCheck {
    /** What is wrong for a user who works in {@code folder}; empty if all is well. It has five seconds. */
    List<Fault> check(Path folder) throws Exception;

    /** Whether {@code kcp filter}, outside a session, prints its faults too. */
    default boolean concernsFiltering() {
        return false;
    }

    /**
     * Something that the user should mend.
     *
     * @param what one line on what is wrong, and where
     * @param fix one line on what to do
     */
    record Fault(String what, String fix) {
        /** Something that the user should know, and need not mend. It does not fail {@code kcp doctor}. */
        public static Fault notice(String what) {
            return new Fault(what, "");
        }
    }
}
