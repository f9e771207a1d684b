package dev.kcp.plugins.transcriptindex.recall;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.text.Text;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The formats that replies share. Times are those of this machine. */
public final class Formats {
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

    private Formats() {}

    public static String minute(Instant time) {
        return MINUTE.format(time.atZone(ZoneId.systemDefault()));
    }

    static String day(Instant time) {
        return LocalDate.ofInstant(time, ZoneId.systemDefault()).toString();
    }

    public static String columns(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining("  "));
    }

    /** The first few, and how many more there are. */
    static String firstFew(List<String> items, int limit) {
        return items.stream().limit(limit).map(item -> Text.oneLine(item, 200)).collect(joining(", "))
                + (items.size() > limit ? " and " + (items.size() - limit) + " more" : "");
    }

    static String relative(String path, String folder) {
        return path.startsWith(folder + "/") && !folder.isEmpty() ? path.substring(folder.length() + 1) : path;
    }

    /** A word for a command that is printed, so with no control character in it. */
    static String shellWord(String text) {
        return Text.shellWord(Text.oneLine(text, 4_096));
    }
}
