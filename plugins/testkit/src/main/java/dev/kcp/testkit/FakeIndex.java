package dev.kcp.testkit;

import dev.kcp.api.PluginContext;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Chunk;
import dev.kcp.api.search.Chunker;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.IndexStore.Passage;
import dev.kcp.api.search.Vectors;
import dev.kcp.api.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** Keeps documents, divides them by the plugins' chunkers or else not at all, and feeds a plugin's store. */
record FakeIndex(PluginContext context, Archive archive, Jobs jobs) implements Index {
    private static final String FEED = "documents";

    @Override
    public void put(List<Document> documents) {
        synchronized (archive) {
            documents.stream()
                    .filter(document -> archive.admits(document.fields().getOrDefault(Document.SESSION_ID, "")))
                    .forEach(archive::put);
        }
    }

    @Override
    public void remove(List<String> ids) {
        ids.forEach(archive::remove);
    }

    @Override
    public Optional<Document> get(String id) {
        return archive.get(id);
    }

    @Override
    public List<Chunk> chunks(String id) {
        var chunks = new ArrayList<Chunk>();
        get(id).ifPresent(document -> passages(document).stream()
                .filter(passage -> !document.text()
                        .substring(passage.start(), passage.end())
                        .isBlank())
                .forEach(passage -> chunks.add(chunk(chunks.size() + 1, document.text(), passage))));
        return chunks;
    }

    @Override
    public Changes changes(String cursor, Predicate<Document> wanted) {
        synchronized (archive) {
            long position = cursor.matches("\\d{1,18}") ? Long.parseLong(cursor) : 0;
            List<String> changed = archive.changesAfter(position);
            var entries = new ArrayList<IndexStore.Entry>();
            var gone = new ArrayList<String>();
            changed.stream()
                    .distinct()
                    .filter(id -> !archive.isOriginal(id))
                    .forEach(id -> get(id).filter(wanted)
                            .ifPresentOrElse(
                                    document -> entries.add(new IndexStore.Entry(document, passages(document))),
                                    () -> gone.add(id)));
            return new Changes(entries, gone, Long.toString(position + changed.size()));
        }
    }

    @Override
    public Optional<Vectors> vectors() {
        return filledStore().flatMap(IndexStore::vectors);
    }

    @Override
    public void gather() {
        jobs.feedSearch();
    }

    @Override
    public void awaitSearchable(Job.Progress progress) {
        var _ = filledStore();
    }

    /** A plugin's store, if there is one, after it was sent what has changed. */
    Optional<IndexStore> filledStore() {
        Optional<IndexStore> offered =
                context.services(IndexStore.class).stream().findFirst();
        offered.ifPresent(this::fill);
        return offered;
    }

    void erase() {
        filledStore().ifPresent(IndexStore::erase);
    }

    List<Passage> passages(Document document) {
        for (Chunker chunker : context.services(Chunker.class)) {
            List<Passage> passages = Unchecked.call(() -> chunker.divide(document));
            int end = 0;
            for (Passage passage : passages) {
                if (passage.start() < end || !liesIn(passage, document)) {
                    throw new IllegalStateException("a chunker's " + passage + " overlaps another, or leaves the text");
                }
                end = passage.end();
            }
            if (!passages.isEmpty()) {
                return passages;
            }
        }
        return List.of(new Passage(
                0, document.text().length(), -1, "code".equals(document.fields().get("format"))));
    }

    static boolean liesIn(Passage passage, Document document) {
        return 0 <= passage.start()
                && passage.start() <= passage.end()
                && passage.end() <= document.text().length();
    }

    static Chunk chunk(int number, String text, Passage passage) {
        String part = text.substring(passage.start(), passage.end()).stripTrailing();
        int line = 1 + Text.newlines(text, 0, passage.start());
        String title = passage.heading() < 0
                ? ""
                : text.substring(passage.heading()).lines().findFirst().orElse("");
        return new Chunk(number, title, line, line + Text.newlines(part, 0, part.length()), passage.code(), part);
    }

    private void fill(IndexStore store) {
        synchronized (archive) {
            long position = store.checkpoint(FEED);
            List<String> changed = archive.changesAfter(position);
            if (!changed.isEmpty()) {
                Map<String, Document> documents = archive.searchable();
                store.remove(changed.stream()
                        .filter(id -> !documents.containsKey(id))
                        .toList());
                store.put(
                        changed.stream()
                                .distinct()
                                .map(documents::get)
                                .filter(Objects::nonNull)
                                .map(document -> new IndexStore.Entry(document, passages(document)))
                                .toList(),
                        FEED,
                        position + changed.size());
            }
        }
    }
}
