package dev.kcp.plugins.contextbudget;

import java.util.List;
import java.util.Locale;

/** Makes text fit a line. */
final class Text {
    /** Of any text in a ledger. */
    static final int MAX_KEPT_LENGTH = 300;

    private static final int MAX_NAME_LENGTH = 60;

    private Text() {}

    /** The start of a text on one line, of at most so many characters. Mask it first. */
    static String line(String text, int most) {
        var line = new StringBuilder();
        boolean gap = false;
        for (int at = 0; at < text.length() && line.length() <= most; at++) {
            char next = text.charAt(at);
            if (Character.isWhitespace(next) || Character.isISOControl(next)) {
                gap = !line.isEmpty();
            } else {
                line.append(gap ? " " : "").append(next);
                gap = false;
            }
        }
        if (line.length() <= most) {
            return line.toString();
        }
        return line.substring(0, Character.isHighSurrogate(line.charAt(most - 2)) ? most - 2 : most - 1) + "…";
    }

    /** A file from the project's folder on. */
    static String relative(String name, String project) {
        return name.startsWith(project + "/") ? name.substring(project.length() + 1) : name;
    }

    /** A source, briefly. A path loses its folders first, since its end says most. */
    static String name(String name, String project) {
        String shown = relative(name, project);
        while (name.startsWith("/") && shown.length() > MAX_NAME_LENGTH && shown.indexOf('/', 2) > 0) {
            shown = "…" + shown.substring(shown.indexOf('/', 2));
        }
        return line(shown, MAX_NAME_LENGTH);
    }

    static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** As many whole items as fit the room, and the number of the others. */
    static String list(List<String> items, int room) {
        for (int shown = Math.min(items.size(), room); shown > 0; shown--) {
            String text = String.join(", ", items.subList(0, shown))
                    + (shown == items.size() ? "" : " and " + (items.size() - shown) + " more");
            if (text.length() <= room) {
                return text;
            }
        }
        return items.size() + ", too long to name";
    }
}
