package dev.kcp.api.install;

import java.util.List;

/**
 * The result of one of {@code kcp doctor}'s checks.
 *
 * @param check one word for what was checked
 * @param level how bad it is
 * @param detail one line on what was found
 * @param fix what to do; empty when all is well
 * @apiNote Experimental.
 * @since 1.1
 */
public record Finding(String check, Level level, String detail, String fix) {
    /** How bad it is. */
    public enum Level {
        /** All is well. */
        OK,
        /** The user should know. */
        WARNING,
        /** The user should mend it, and {@code kcp doctor} exits with an error. */
        FAULT
    }

    /** A finding that all is well. */
    public static Finding ok(String check, String detail) {
        return new Finding(check, Level.OK, detail, "");
    }

    /** Something that the user should know. */
    public static Finding warning(String check, String detail, String fix) {
        return new Finding(check, Level.WARNING, detail, fix);
    }

    /** Something that the user should mend. */
    public static Finding fault(String check, String detail, String fix) {
        return new Finding(check, Level.FAULT, detail, fix);
    }

    /** The {@code findings}, or if there are none, one that says that {@code check} went well. */
    public static List<Finding> orOk(List<Finding> findings, String check, String detail) {
        return findings.isEmpty() ? List.of(ok(check, detail)) : findings;
    }
}
