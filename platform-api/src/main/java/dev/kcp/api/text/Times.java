package dev.kcp.api.text;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.Callable;

/**
 * Writes times in the zone of whoever called, which need not be the daemon's.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public final class Times {
    private static final ScopedValue<ZoneId> ZONE = ScopedValue.newInstance();

    private Times() {}

    /** The caller's zone during a command or an MCP call, and otherwise the daemon's. */
    public static ZoneId zone() {
        return ZONE.isBound() ? ZONE.get() : ZoneId.systemDefault();
    }

    /** Such as {@code 2026-03-01}. */
    public static String day(Instant time) {
        return LocalDate.ofInstant(time, zone()).toString();
    }

    /** Such as {@code 2026-03-01 14:05}. */
    public static String minute(Instant time) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).format(time.atZone(zone()));
    }

    /** Runs the work with this as the caller's zone. kcp does so for each call; a test may too. */
    public static <T, X extends Throwable> T in(ZoneId zone, ScopedValue.CallableOp<T, X> work) throws X {
        return ScopedValue.where(ZONE, zone).call(work);
    }

    /** The work, made to keep this thread's zone on whichever thread it runs. */
    public static <T> Callable<T> keepingZone(Callable<T> work) {
        if (!ZONE.isBound()) {
            return work;
        }
        ZoneId zone = ZONE.get();
        return () -> in(zone, work::call);
    }
}
