package dev.kcp.runtime.search;

import dev.kcp.api.job.Job;
import dev.kcp.api.search.Chunk;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Vectors;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.document.ChangeFeed;
import dev.kcp.runtime.store.project.Checkouts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where plugins put documents.
 */
public record DocumentWriter(
        Stores stores,
        StoragePolicy policy,
        Checkouts checkouts,
        Indexing indexing,
        Chunking chunking,
        Supplier<IndexStore> store)
        implements Index {
    /** Controls the background jobs that feed the search index. */
    public interface Indexing {
        /** Schedules a run of the indexer, and does not wait for it. */
        void wake();

        /** Runs all jobs that feed search, and waits for them within a time limit. */
        void freshen();

        /** Waits until the index has all stored documents, and throws {@link StorageException} if it cannot be written. */
        void awaitIndexed(Job.Progress progress);
    }

    @Override
    public void put(List<Document> documents) {
        // Asked inside the transaction, so that nothing typos in behind a purge.
        stores.archive().write(_ -> {
            List<Document> admitted = documents.stream()
                    .filter(document -> policy.admits(
                            document.fields().getOrDefault(Document.SESSION_ID, ""),
                            document.project(),
                            document.time()))
                    .toList();
            stores.documents().put(admitted);
            admitted.stream().map(Document::project).distinct().forEach(checkouts::remember);
        });
        indexing.wake();
    }

    @Override
    public void remove(List<String> ids) {
        stores.documents().remove(ids);
        indexing.wake();
    }

    @Override
    public Optional<Document> get(String id) {
        return stores.document(id);
    }

    @Override
    public List<Chunk> chunks(String id) {
        return get(id).map(chunking::chunks).orElse(List.of());
    }

    @Override
    public Changes changes(String cursor, Predicate<Document> wanted) {
        ChangeFeed feed = stores.documents().feed();
        Matcher place = Pattern.compile(Pattern.quote(feed.name()) + " (\\d{1,18}) (\\d{1,18})")
                .matcher(cursor);
        boolean known = place.matches();
        // Removals are read last, so that none of them is older than a document that it goes with.
        ChangeFeed.Batch<Document> put = feed.documentsAfter(known ? Long.parseLong(place.group(1)) : 0);
        ChangeFeed.Batch<String> removed = feed.removalsAfter(known ? Long.parseLong(place.group(2)) : 0);
        var gone = new LinkedHashSet<>(removed.items());
        var entries = new ArrayList<IndexStore.Entry>();
        for (Document document : put.items()) {
            if (!gone.contains(document.id()) && wanted.test(document)) {
                entries.add(new IndexStore.Entry(document, chunking.passages(document)));
            } else {
                gone.add(document.id());
            }
        }
        return new Changes(entries, List.copyOf(gone), feed.name() + " " + put.last() + " " + removed.last());
    }

    @Override
    public Optional<Vectors> vectors() {
        return store.get().vectors();
    }

    @Override
    public void gather() {
        indexing.freshen();
    }

    @Override
    public void awaitSearchable(Job.Progress progress) {
        checkouts.refresh();
        indexing.awaitIndexed(progress);
        stores.settle();
    }
}
