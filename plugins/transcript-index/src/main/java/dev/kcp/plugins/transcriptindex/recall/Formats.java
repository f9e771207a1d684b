package dev.kcp.plugins.transcriptindex.recall;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.text.Text;
import java.util.List;
import java.util.stream.Stream;

/** The formats that replies share.  */
public final class Formats {

    private Formats() {}

    /** The last name of a folder, which is how people know a project. */
    static String projectName(String folder) {
        return folder.substring(folder.lastIndexOf('/') + 1);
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
