package dev.kcp.plugins.transcriptindex.notes;

import dev.kcp.api.search.Document;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.View;
import java.time.Instant;
import java.util.List;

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
        return id + " " + Times.day(time) + " by " + author + ": \""
                + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    static View table(List<Note> notes) {
        return new View.Table(
                List.of(
                        new View.Column("ID", View.Kind.ID),
                        new View.Column("KEPT", View.Kind.DETAIL),
                        new View.Column("BY", View.Kind.DETAIL),
                        new View.Column("NOTE", View.Kind.PROSE)),
                notes.stream()
                        .map(note -> List.of(note.id, Times.day(note.time), note.author, note.text))
                        .toList());
    }

    /** The line in at most so many characters. */
    public String line(int maxChars) {
        String whole = line();
        return whole.length() <= maxChars ? whole : Text.abbreviate(whole, maxChars - 1) + '"';
    }
}
