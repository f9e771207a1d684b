package dev.kcp.plugins.example;

import dev.kcp.api.search.Chunker;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore.Passage;
import java.util.List;
import java.util.regex.Pattern;

/** Makes each line of a note a passage, and leaves all other documents to the built-in rules. */
final class LineByLine implements Chunker {
    private static final Pattern LINE = Pattern.compile("\\S.*");

    @Override
    public List<Passage> divide(Document document) {
        if (!document.collection().equals(Note.COLLECTION)) {
            return List.of();
        }
        return LINE.matcher(document.text())
                .results()
                .map(line -> new Passage(line.start(), line.end()))
                .toList();
    }
}
