package dev.kcp.plugins.obsidianexport;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A hit, as a section of a note. */
record Excerpt(Hit hit) {
    /** The line that names the source. A note that has this line and this text has the excerpt already. */
    String source() {
        String place = hit.fields().containsKey("url")
                ? hit.fields().getOrDefault("url", "")
                : hit.fields().containsKey("path")
                        ? hit.fields().get("path") + ":" + hit.line() + "-" + hit.lastLine()
                        : hit.project();
        return Stream.of(
                        Markdown.inline(hit.collection()),
                        NoteBuilder.day(hit.time()),
                        Markdown.code(place),
                        Markdown.code("kcp show " + hit.id() + " --lines " + hit.line() + "-" + hit.lastLine()))
                .filter(part -> !part.isEmpty())
                .collect(joining(", ", "Source: ", ""));
    }

    /** Names the time, session and folder by which {@code kcp forget} knows the excerpt once its source has expired. */
    String origin() {
        String session = hit.fields().getOrDefault(Document.SESSION_ID, "").replaceAll("[`|]", "_");
        return "Origin: " + hit.time().truncatedTo(ChronoUnit.MILLIS)
                + (session.isBlank() ? "" : ", session " + Markdown.code(session))
                + (hit.project().isBlank() ? "" : ", in " + Markdown.code(hit.project()));
    }

    List<String> text() {
        return "markdown".equals(hit.fields().get("format")) && !hit.snippet().startsWith(NoteText.DASHES)
                ? Markdown.prose(hit.snippet())
                : Markdown.verbatim(hit.snippet());
    }

    /** Adds this excerpt to a draft, with wikilinks to the notes that it comes from. */
    void addTo(NoteBuilder draft, List<String> links) {
        draft.paragraph("### " + Markdown.inline(hit.title().isBlank() ? hit.id() : hit.title()));
        draft.paragraph(text());
        draft.paragraph(
                Stream.concat(Stream.of(source(), origin()), links.stream().map(link -> "See " + link))
                        .toList());
    }

    boolean isIn(NoteText note) {
        Set<String> written = Set.copyOf(note.writtenBody());
        return written.contains(NoteText.checksum(source())) && written.containsAll(NoteText.checksums(text()));
    }
}
