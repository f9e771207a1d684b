package dev.kcp.plugins.contextbudget;

import dev.kcp.api.text.Text;
import java.util.List;

/** Short names of files and sources, and lists of them. */
final class Labels {
    /** The most characters of any text in a ledger. */
    static final int MAX_KEPT_LENGTH = 300;

    private static final int MAX_NAME_LENGTH = 60;

    private Labels() {}

    /** A file's path, relative to the project if it lies there. */
    static String relative(String name, String project) {
        return name.startsWith(project + "/") ? name.substring(project.length() + 1) : name;
    }

    /** A source, briefly. A path loses its folders first, since its end says most. */
    static String name(String name, String project) {
        String shown = relative(name, project);
        while (name.startsWith("/") && shown.length() > MAX_NAME_LENGTH && shown.indexOf('/', 2) > 0) {
            shown = "…" + shown.substring(shown.indexOf('/', 2));
        }
        return Text.oneLine(shown, MAX_NAME_LENGTH);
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
