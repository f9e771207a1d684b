package dev.kcp.runtime.search.keyword;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.search.analysis.Word;
import dev.kcp.runtime.search.analysis.WordSplitter;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.SqlSession;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes documents into the index's tables, and notes what the catalog must learn of that. For one thread. */
final class EntryWriter {
    /** Every passage carries the start of its title, so that a command's name and a word of its output match together. */
    private static final int TITLE_CHARS = 200;

    private final Map<String, String> newWords = new HashMap<>();
    private final TermEncoder line = new TermEncoder(this::note);

    /** Adds entries whose ids the index does not have. */
    List<DocumentCatalog.Row> insert(SqlSession transaction, Collection<IndexStore.Entry> entries) {
        var rows = new ArrayList<DocumentCatalog.Row>();
        int key = (int) transaction.selectNumber("SELECT next_key FROM counter");
        for (IndexStore.Entry entry : entries) {
            rows.add(insert(transaction, entry, key));
            key += entry.passages().size();
        }
        transaction.update("UPDATE counter SET next_key = ?", key);
        Vocabulary.add(transaction, newWords);
        newWords.clear();
        return rows;
    }

    /** Returns the keys that the documents had. */
    static List<Integer> delete(SqlSession transaction, Collection<String> ids) {
        var keys = new ArrayList<Integer>();
        for (String id : ids) {
            for (Map.Entry<Integer, Integer> old : transaction.select(
                    "SELECT key, passages FROM entries WHERE id = ?",
                    row -> Map.entry(
                            (int) row.number("key"),
                            PassageLayout.of(row.bytes("passages")).count()),
                    id)) {
                for (int n = 0; n < old.getValue(); n++) {
                    transaction.update("DELETE FROM words WHERE rowid = ?", old.getKey() + n);
                }
                transaction.update(
                        "DELETE FROM meanings WHERE passage >= ? AND passage < ?",
                        old.getKey(),
                        old.getKey() + old.getValue());
                transaction.update("DELETE FROM facets WHERE entry = ?", old.getKey());
                transaction.update("DELETE FROM blocks WHERE entry = ?", old.getKey());
                transaction.update("DELETE FROM entries WHERE key = ?", old.getKey());
                keys.add(old.getKey());
            }
        }
        return keys;
    }

    private DocumentCatalog.Row insert(SqlSession transaction, IndexStore.Entry entry, int key) {
        Document document = entry.document();
        String title = document.group().isEmpty() ? Text.truncate(document.title(), TITLE_CHARS) : "";
        PassageLayout layout = PassageLayout.forPassages(entry.passages().size());
        int next = key;
        for (IndexStore.Passage passage : entry.passages()) {
            line.clear();
            WordSplitter.split(document.text().substring(passage.start(), passage.end()), line);
            WordSplitter.split(title, line);
            if (passage.heading() >= 0 && passage.heading() < passage.start()) {
                WordSplitter.split(Chunking.title(document.text(), passage), line);
            }
            transaction.update(
                    "INSERT INTO words (rowid, terms) VALUES (?, CAST(? AS TEXT))",
                    next++,
                    new RawArgument(line.bytes()));
            layout.add(passage, line.words());
        }
        long time = document.time().toEpochMilli();
        transaction.update(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
                key,
                document.id(),
                document.collection(),
                document.project(),
                time,
                document.group(),
                new RawArgument(layout.bytes().array()));
        document.facets()
                .forEach(facet ->
                        transaction.update("INSERT INTO facets VALUES (?, ?, ?)", key, facet.name(), facet.value()));
        BlockTable.write(transaction, key, document);
        return new DocumentCatalog.Row(
                key,
                document.id(),
                new DocumentCatalog.Place(document.collection(), document.project()),
                time,
                document.group(),
                layout);
    }

    private void note(Word word) {
        if (Vocabulary.takes(word)) {
            newWords.put(word.folded(), word.term());
        }
        word.parts().forEach(this::note);
    }
}
