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
    /** From {@code target#heading}; none for a link within its own note. */
    static Optional<Link> of(String written, boolean embed, boolean relative, int line) {
        String[] parts = written.split("#", 2);
        return parts[0].isBlank()
                ? Optional.empty()
                : Optional.of(
                        new Link(parts[0].strip(), parts.length > 1 ? parts[1].strip() : "", embed, relative, line));
    }

    /** A path as links are compared: in any letter case, and with or without {@code .md}. */
    static String key(String path) {
        String key = Normalizer.normalize(path, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
        return key.endsWith(".md") ? key.substring(0, key.length() - ".md".length()) : key;
    }

    /** The same of its last name. */
    static String word(String path) {
        return key(path.substring(path.lastIndexOf('/') + 1));
    }
}
