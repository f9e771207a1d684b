package dev.kcp.runtime.search.chunk;

import dev.kcp.api.search.Chunk;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore.Passage;
import dev.kcp.api.search.Role;
import dev.kcp.api.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Divides documents, for the index and for readers alike.
 *
 * @param chunkers the plugins', which come first
 */
public record Chunking(Supplier<List<GuardedChunker>> chunkers) {
    /** A plugin's {@link dev.kcp.api.search.Chunker}. It declines if it fails or is late. */
    public record GuardedChunker(String revision, Function<Document, List<Passage>> divide) {}

    private static final int TITLE_CHARS = 100;

    /** How much of a heading's line is read. */
    public static final int MAX_HEADING_CHARS = 2 * TITLE_CHARS;

    /** At least one, so that a document without text is still found by its title. */
    public List<Passage> passages(Document document) {
        for (GuardedChunker chunker : chunkers.get()) {
            List<Passage> passages = chunker.divide.apply(document);
            if (!passages.isEmpty()) {
                return passages.stream()
                        .flatMap(passage -> subdivided(document.text(), passage))
                        .toList();
            }
        }
        return switch (document.fields().getOrDefault("format", "")) {
            case "markdown" -> MarkdownChunker.of(document.text());
            case "code" -> CodeChunker.of(document.text());
            default -> TextChunker.of(document.text());
        };
    }

    private static Stream<Passage> subdivided(String text, Passage whole) {
        return whole.role() == Role.OUTPUT || whole.role() == Role.REWOUND
                ? TextChunker.of(text, whole.start(), whole.end(), whole.heading(), whole.code()).stream()
                        .map(part -> new Passage(part.start(), part.end(), part.heading(), part.code(), whole.role()))
                : Stream.of(whole);
    }

    public List<Chunk> chunks(Document document) {
        String text = document.text();
        var chunks = new ArrayList<Chunk>();
        int line = 1;
        int counted = 0;
        for (Passage passage : passages(document)) {
            int start = passage.start();
            while (start < passage.end() && (text.charAt(start) == '\n' || text.charAt(start) == '\r')) {
                start++;
            }
            String part = text.substring(start, passage.end()).stripTrailing();
            line += Text.newlines(text, counted, start);
            counted = start;
            if (!part.isEmpty()) {
                chunks.add(new Chunk(
                        chunks.size() + 1,
                        title(text, passage),
                        line,
                        line + Text.newlines(part, 0, part.length()),
                        passage.code(),
                        part));
            }
        }
        return chunks;
    }

    /** The line that names a passage, without its markup; empty if there is none. */
    public static String title(String text, Passage passage) {
        if (passage.heading() < 0 || passage.heading() >= text.length()) {
            return "";
        }
        String line = text.substring(passage.heading(), Math.min(text.length(), passage.heading() + MAX_HEADING_CHARS));
        return Text.oneLine(
                line.lines().findFirst().orElse("").replaceAll("^[\\s\uFEFF]*#+ | #+\\s*$|\\s*\\{\\s*$", ""),
                TITLE_CHARS);
    }

    /** Refuses what a plugin's chunker may not return. */
    public static List<Passage> checked(List<Passage> passages, Document document) {
        int end = 0;
        for (Passage passage : passages) {
            if (passage.start() < end
                    || passage.end() < passage.start()
                    || passage.end() > document.text().length()) {
                throw new IllegalArgumentException(passage + " overlaps another or lies outside the text");
            }
            end = passage.end();
        }
        return List.copyOf(passages);
    }
}
