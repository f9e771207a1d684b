package dev.kcp.plugins.transcriptindex.read;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Small conversions that the readers share. */
final class Values {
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

    private Values() {}

    static String text(@Nullable String value) {
        return requireNonNullElse(value, "");
    }

    static <T> List<T> list(@Nullable List<T> values) {
        return requireNonNullElse(values, List.of());
    }

    /** Null for anything that is no time. Without an offset it is UTC. */
    static @Nullable Instant time(@Nullable String text) {
        try {
            return text == null
                    ? null
                    : text.length() == 24 && text.endsWith("Z")
                            ? usual(text)
                            : Instant.from(TIME.parse(
                                    text.strip().replaceFirst(" ", "T").replace(" ", "")));
        } catch (DateTimeException | NumberFormatException _) {
            return null;
        }
    }

    /** The folder that a variable names, or else one in the user's home. */
    static Path folder(Map<String, String> environment, String variable, String inHome) {
        String value = environment.getOrDefault(variable, "");
        return value.isEmpty() ? Path.of(environment.getOrDefault("HOME", "/"), inHome) : Path.of(value);
    }

    static String name(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    }

    /** Nearly every record has this form, and the general parser takes a tenth of a scan. */
    private static Instant usual(String text) {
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
