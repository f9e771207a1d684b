package dev.kcp.api.search;

import java.util.Locale;

/** A fact about a document that a search can ask for, such as a file that a session touched. */
public record Facet(String name, String value) {
    /** What {@code --branch} asks for. */
    public static Facet branch(String name) {
        return new Facet("branch", name);
    }

    /** What {@code --file} asks for. */
    public static Facet file(String path) {
        return new Facet("file", path);
    }

    /** What {@code --tool} asks for. */
    public static Facet tool(String name) {
        return new Facet("tool", name);
    }

    /** The name under which a capture or a folder is known. */
    public static Facet source(String label) {
        return new Facet("source", label);
    }

    /** What {@code --source} asks for: a {@link #source} whose label has this in it. */
    public static Facet label(String part) {
        return new Facet("label", part);
    }

    /** Whether a document's facet answers this one: it is the same in any letter case, or a file's path ends so. */
    public boolean isMetBy(Facet other) {
        if (name.equals("label")) {
            return other.name.equals("source")
                    && other.value.toLowerCase(Locale.ROOT).contains(value.toLowerCase(Locale.ROOT));
        }
        int extra = other.value.length() - value.length();
        return name.equals(other.name)
                && other.value.regionMatches(true, extra, value, 0, value.length())
                && (extra == 0 || (name.equals("file") && other.value.charAt(extra - 1) == '/'));
    }
}
