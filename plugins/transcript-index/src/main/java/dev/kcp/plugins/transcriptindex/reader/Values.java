package dev.kcp.plugins.transcriptindex.reader;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Small conversions that the readers share. */
final class Values {
    private Values() {}

    static String text(@Nullable String value) {
        return requireNonNullElse(value, "");
    }

    static <T> List<T> list(@Nullable List<T> values) {
        return requireNonNullElse(values, List.of());
    }

    /** The folder that a variable names, or else one in the user's home. */
    static Path folder(Map<String, String> environment, String variable, String inHome) {
        String value = environment.getOrDefault(variable, "");
        return value.isEmpty() ? Path.of(environment.getOrDefault("HOME", "/"), inHome) : Path.of(value);
    }

    static String name(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    }
}
