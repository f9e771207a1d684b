package dev.kcp.support;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the ISO 8601 times that other programs write. */
public final class Timestamps {
    /** Parsed leniently, the offset may be +02, +0200 or +02:00. */
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .parseCaseInsensitive()
            .parseLenient()
            .optionalStart()
            .appendOffset("+HH", "Z")
            .optionalEnd()
            .appendPattern("['['VV']']")
            .toFormatter(Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private Timestamps() {}

    /** Null for anything that is no time. Without an offset it is UTC. */
    public static @Nullable Instant parse(@Nullable String text) {
        try {
            return text == null
                    ? null
                    : text.length() == 24 && text.endsWith("Z")
                            ? parseUtcMillis(text)
                            : Instant.from(TIME.parse(
                                    text.strip().replaceFirst(" ", "T").replace(" ", "")));
        } catch (DateTimeException | NumberFormatException _) {
            return null;
        }
    }

    /** Nearly every record of a transcript has this form, and the general parser takes a tenth of a scan. */
    private static Instant parseUtcMillis(String text) {
        IntBinaryOperator number = (from, to) -> Integer.parseInt(text, from, to, 10);
        return LocalDateTime.of(
                        number.applyAsInt(0, 4),
                        number.applyAsInt(5, 7),
                        number.applyAsInt(8, 10),
                        number.applyAsInt(11, 13),
                        number.applyAsInt(14, 16),
                        number.applyAsInt(17, 19),
                        number.applyAsInt(20, 23) * 1_000_000)
                .toInstant(ZoneOffset.UTC);
    }
}
