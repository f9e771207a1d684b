package dev.kcp.runtime.server.doctor;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * The result of one check.
 *
 * @param fix what to do; empty when all is well
 */
public record Finding(String check, Level level, String detail, String fix) {
    /** Only a fault makes {@code kcp doctor} exit with an error. */
    public enum Level {
        @JsonProperty("ok")
        OK,
        @JsonProperty("warning")
        WARNING,
        @JsonProperty("fault")
        FAULT
    }

    static Finding ok(String check, String detail) {
        return new Finding(check, Level.OK, detail, "");
    }

    static Finding warning(String check, String detail, String fix) {
        return new Finding(check, Level.WARNING, detail, fix);
    }

    static Finding fault(String check, String detail, String fix) {
        return new Finding(check, Level.FAULT, detail, fix);
    }

    /** The findings, or the good news if there are none. */
    static List<Finding> orOk(List<Finding> findings, String check, String detail) {
        return findings.isEmpty() ? List.of(ok(check, detail)) : findings;
    }
}
