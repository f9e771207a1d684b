package dev.kcp.runtime.plugin.tool;

import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.BadInputException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a time as people give it: so long ago, a day, or an exact moment. Days are the caller's. */
public final class TimeParser {
    private static final Pattern AGO =
            Pattern.compile("(\\d{1,6}) ?(min|h|d|w|mo?|y)(?:ute|our|ay|eek|nth|ear)?s?(?: ago)?");

    private TimeParser() {}

    public static Instant start(String argument, String text, Instant now) {
        return parse(argument, text, now, 0);
    }

    /** A day counts whole. */
    public static Instant end(String argument, String text, Instant now) {
        return parse(argument, text, now, 1);
    }

    private static Instant parse(String argument, String text, Instant now, int daysToAdd) {
        ZonedDateTime here = now.atZone(Times.zone());
        String plain = text.strip().toLowerCase(Locale.ROOT);
        Matcher ago = AGO.matcher(plain);
        try {
            if (plain.startsWith("+") || plain.startsWith("-")) {
                throw new DateTimeException("a year has four digits");
            }
            if (ago.matches()) {
                ChronoUnit unit = switch (ago.group(2)) {
                    case "min" -> ChronoUnit.MINUTES;
                    case "h" -> ChronoUnit.HOURS;
                    case "d" -> ChronoUnit.DAYS;
                    case "w" -> ChronoUnit.WEEKS;
                    case "mo" -> ChronoUnit.MONTHS;
                    case "y" -> ChronoUnit.YEARS;
                    default ->
                        throw new BadInputException("'" + argument + "' cannot tell minutes from months in " + plain
                                + "; write " + ago.group(1) + "min or " + ago.group(1) + "mo");
                };
                return here.minus(Long.parseLong(ago.group(1)), unit).toInstant();
            }
            if (plain.contains(":")) {
                return ZonedDateTime.parse(
                                plain.toUpperCase(Locale.ROOT).replace(' ', 'T'),
                                DateTimeFormatter.ISO_DATE_TIME.withZone(here.getZone()))
                        .toInstant();
            }
            LocalDate day = switch (plain) {
                case "today" -> here.toLocalDate();
                case "yesterday" -> here.toLocalDate().minusDays(1);
                default -> LocalDate.parse(plain);
            };
            return day.plusDays(daysToAdd).atStartOfDay(here.getZone()).toInstant();
        } catch (DateTimeException _) {
            throw new BadInputException(
                    "'" + argument + "' must be an age such as 7d, 12h, 2w or 3mo, or a date such as 2026-03-01, not '"
                            + Text.oneLine(text, 40) + "'");
        }
    }
}
