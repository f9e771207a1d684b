package dev.kcp.plugins.knowledgesync;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;

/**
 * A link as it is written.
 *
 * @param heading what follows {@code #}; may be empty
 * @param relative whether it is a Markdown link, which starts from its note's folder
 */
record Link(String target, String heading, boolean embed, boolean relative, int line) {
    /** Parses {@code target#heading}; empty for a link to a heading of its own note. */
    static Optional<Link> of(String written, boolean embed, boolean relative, int line) {
        String[] parts = written.split("#", 2);
        return parts[0].isBlank()
                ? Optional.empty()
                : Optional.of(
                        new Link(parts[0].strip(), parts.length > 1 ? parts[1].strip() : "", embed, relative, line));
    }

    /** The form in which paths are compared: in lower case, and without {@code .md}. */
    static String pathKey(String path) {
        String key = Normalizer.normalize(path, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
        return key.endsWith(".md") ? key.substring(0, key.length() - ".md".length()) : key;
    }

    /** The {@link #pathKey} of a path's last name, by which links and files are looked up. */
    static String nameKey(String path) {
        return pathKey(path.substring(path.lastIndexOf('/') + 1));
    }
}
