package dev.kcp.runtime.search.keyword;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.store.large.Slice;
import dev.kcp.runtime.store.original.Originals;
import dev.kcp.runtime.store.original.SliceTable;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.util.List;
import java.util.Optional;

/** Keeps long originals in short blocks, so that the time to read a passage does not grow with the text around it. */
record BlockTable(Sqlite database) {
    /** A shorter text is read whole in less time than the rest of a search takes. */
    private static final int MIN_CHARS = 128 << 10;

    private static final int BLOCK_CHARS = 16 << 10;

    private record Block(int start, int linesBefore, String text) {}

    static void write(SqlSession transaction, int entry, Document document) {
        String text = document.text();
        if (text.length() < MIN_CHARS || !Originals.isId(document.id())) {
            return;
        }
        int lines = 0;
        for (int start = 0, end; start < text.length(); start = end) {
            end = Math.min(start + BLOCK_CHARS, text.length());
            end += end < text.length() && Character.isLowSurrogate(text.charAt(end)) ? 1 : 0;
            Slice block = Slice.of(text.substring(start, end).getBytes(UTF_8));
            transaction.update(
                    "INSERT INTO blocks VALUES (?, ?, ?, ?, ?)",
                    entry,
                    start,
                    lines,
                    block.size(),
                    new RawArgument(block.deflated()));
            lines += Text.newlines(text, start, end);
        }
    }

    /** A passage with a character on each side, after the line that names it; empty if the text is not kept in blocks. */
    Optional<TextWindow> window(String id, IndexStore.Passage passage) {
        return read(id, Math.max(0, passage.start() - 1), passage.end() + 1).map(around -> {
            boolean isFarAbove = passage.heading() >= 0 && passage.heading() < around.start();
            String heading = isFarAbove ? heading(id, passage.heading()) + "\n" : "";
            int shift = heading.length() - around.start();
            return new TextWindow(
                    heading + around.text(),
                    new IndexStore.Passage(
                            passage.start() + shift,
                            passage.end() + shift,
                            isFarAbove ? 0 : passage.heading() < 0 ? -1 : passage.heading() + shift,
                            passage.code(),
                            passage.role()),
                    around.linesBefore() - (isFarAbove ? 1 : 0));
        });
    }

    private String heading(String id, int start) {
        return read(id, start, start + Chunking.MAX_HEADING_CHARS)
                .flatMap(block ->
                        block.text().substring(start - block.start()).lines().findFirst())
                .orElse("");
    }

    /** The blocks that hold a range of characters, as one. */
    private Optional<Block> read(String id, int from, int to) {
        List<Block> blocks = database.select(
                """
                SELECT start, lines_before, size, content FROM entries JOIN blocks ON entry = key
                WHERE id = ?1 AND start < ?3 AND start >= (SELECT max(start) FROM blocks WHERE entry = key AND start <= ?2)
                ORDER BY start""",
                row -> new Block(
                        (int) row.number("start"),
                        (int) row.number("lines_before"),
                        new String(SliceTable.bytes(SliceTable.slice(row)), UTF_8)),
                id,
                from,
                to);
        return blocks.stream()
                .reduce((first, next) -> new Block(first.start(), first.linesBefore(), first.text() + next.text()))
                .filter(block -> from < block.start() + block.text().length());
    }
}
