package dev.kcp.plugins.webfetch.content;

import java.util.List;
import java.util.Optional;

/**
 * The text of a response.
 *
 * @param title empty if it has none
 * @param rest an HTML page's text outside its main content; empty if there is little
 * @param format {@code markdown} or {@code text}
 * @param forward where an HTML page sends its reader instead
 */
public record Content(
        String title, String text, String rest, String format, List<String> links, Optional<String> forward) {
    public static final String MARKDOWN = "markdown";
    public static final String TEXT = "text";

    Content(String title, String text, String format) {
        this(title, text, "", format, List.of(), Optional.empty());
    }
}
