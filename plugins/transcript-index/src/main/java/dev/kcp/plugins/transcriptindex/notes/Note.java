package dev.kcp.plugins.transcriptindex.notes;

import dev.kcp.api.search.Document;
import dev.kcp.api.text.Text;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/**
 * A note, as {@code --json} prints it.
 *
 * @param text one line
 * @param author {@link #USER} or {@link #AGENT}
 * @param project the checkout in which it was kept
 */
public record Note(String id, String text, Instant time, String author, String project) {
    /** The document's field, and its values. This is a stored format. */
    static final String AUTHOR = "author";

    static final String USER = "the user";
    static final String AGENT = "an agent";

    static Note of(Document document) {
        return new Note(
                document.id(),
                document.text(),
                document.time(),
                document.fields().getOrDefault(AUTHOR, AGENT),
                document.project());
    }

    public boolean isByUser() {
        return author.equals(USER);
    }

    /** The text stands in quotes that it cannot close, so that it never reads as kcp's own words. */
    public String line() {
        return id + " " + LocalDate.ofInstant(time, ZoneId.systemDefault()) + " by " + author + ": \""
                + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /** The line in at most so many characters. */
    public String line(int maxChars) {
        String whole = line();
        return whole.length() <= maxChars ? whole : Text.abbreviate(whole, maxChars - 1) + '"';
    }
}
