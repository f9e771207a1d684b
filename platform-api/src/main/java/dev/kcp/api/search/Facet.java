package dev.kcp.api.search;

import dev.kcp.api.tool.BadInputException;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A fact about a document that a search can ask for, such as a file that a session touched.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public record Facet(String name, String value) {
    private static final int MAX_IN_A_FILTER = 50;
    private static final Pattern FILTER_WORD =
            Pattern.compile("(?=\\S)(\"[^\"]*+\"|[^\\s:]*+)(?::\\s*+(\"[^\"]*+\"|\\[\\[[^]\\[]*+]]|\\S*+))?");

    /** A tag, a folder or a property of a note, spelt as {@link #parse} spells it. A wikilink stands for the name in it. */
    public static Facet of(String key, String value) {
        String name = key.strip().toLowerCase(Locale.ROOT);
        String plain = Normalizer.normalize(value.strip(), Normalizer.Form.NFC);
        return switch (name) {
            case "source" -> source(value.strip());
            case "tag", "tags" -> new Facet("tag", plain.replaceFirst("^#", ""));
            case "folder" -> new Facet(name, plain.replaceAll("^\\.?/|/$", ""));
            default -> new Facet(name, plain.replaceFirst("^\\[\\[([^]|]++)[^]]*+]]$", "$1"));
        };
    }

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

    /**
     * Reads a filter such as {@code tag:work status:"in progress"}.
     *
     * @throws BadInputException if a word is not {@code key:value}
     */
    public static Set<Facet> parse(@Nullable String filter) {
        var facets = new HashSet<Facet>();
        Matcher word = FILTER_WORD.matcher(Objects.requireNonNullElse(filter, ""));
        while (word.find()) {
            String name = word.group(1).replace("\"", "");
            String value = Objects.requireNonNullElse(word.group(2), "").replace("\"", "");
            if (name.isBlank() || value.isBlank()) {
                throw new BadInputException(
                        "each word of a filter is key:value, as in tag:work status:\"in progress\"");
            }
            facets.add(of(name, value));
            if (facets.size() > MAX_IN_A_FILTER) {
                throw new BadInputException("a filter has at most " + MAX_IN_A_FILTER + " words");
            }
        }
        return facets;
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
