package dev.kcp.runtime.base;

import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a caller's time zone from its {@code TZ}, as the C library does. */
public final class TimeZones {
    /** A name, the hours and minutes west of Greenwich, and perhaps summer time. */
    private static final Pattern POSIX = Pattern.compile("([A-Za-z]{3,}|<[^>]+>)([+-]?)(\\d{1,2})(?::(\\d\\d))?(.*)");

    private TimeZones() {}

    public static ZoneId of(Invocation caller) {
        String given = caller.environment().get("TZ");
        if (given != null) {
            return parse(given);
        }
        // The daemon has the TZ of whoever started it.
        return System.getenv("TZ") == null ? ZoneId.systemDefault() : parse("/etc/localtime");
    }

    /** What cannot be read is UTC. */
    static ZoneId parse(String given) {
        String name = given.replaceFirst("^:", "");
        return region(name.startsWith("/") ? linkedName(name) : name.split(",", -1)[0])
                .or(() -> posix(name))
                .orElse(ZoneOffset.UTC);
    }

    private static String linkedName(String file) {
        try {
            return Path.of(file).toRealPath().toString().replaceFirst(".*/zoneinfo[^/]*/(posix/)?", "");
        } catch (IOException _) {
            return "";
        }
    }

    private static Optional<ZoneId> region(String name) {
        return ZoneId.getAvailableZoneIds().contains(name) ? Optional.of(ZoneId.of(name)) : Optional.empty();
    }

    /** Rules for summer time are followed only where the name is that of a region too, as {@code CET} is. */
    private static Optional<ZoneId> posix(String name) {
        Matcher parts = POSIX.matcher(name);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int minutes =
                60 * Integer.parseInt(parts.group(3)) + (parts.group(4) == null ? 0 : Integer.parseInt(parts.group(4)));
        try {
            ZoneId fixed = ZoneOffset.ofTotalSeconds((parts.group(2).equals("-") ? 60 : -60) * minutes);
            return Optional.of(
                    parts.group(5).isEmpty() ? fixed : region(parts.group(1)).orElse(fixed));
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }
}
