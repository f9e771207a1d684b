package dev.kcp.runtime.search;

import dev.kcp.api.job.Job;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.runtime.search.chunk.Chunking;
import dev.kcp.runtime.search.keyword.KeywordIndex;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.document.ChangeFeed;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Keeps the search index in step with the stored documents. The index remembers how far it has read each feed, so the
 * same loop catches up after a write, resumes after a crash, and fills an index that was lost or swapped in.
 */
public final class Indexer implements Job.Task {
    private final Stores stores;
    private final KeywordIndex builtIn;
    private final Chunking chunking;
    private final Supplier<IndexStore> index;

    /** An index is promised one write at a time. */
    private final ReentrantLock writing = new ReentrantLock(true);

    public Indexer(Stores stores, KeywordIndex builtIn, Supplier<IndexStore> index, Chunking chunking) {
        this.chunking = chunking;
        this.stores = stores;
        this.builtIn = builtIn;
        this.index = index;
    }

    @Override
    public void run(Job.Progress progress) {
        if (!catchUp(index, progress)) {
            exclusively(() -> {
                // It has copies of long originals, which must go with them also while another index is in use.
                if (!builtIn.equals(index.get())) {
                    remove(builtIn, stores.originals().feed());
                }
                builtIn.rest();
                stores.settle();
                return false;
            });
        }
    }

    /** Has the built-in index, and then the one in use, which may be out of reach, drop every trace of what is no longer stored. */
    public void erase(Job.Progress progress) {
        for (IndexStore store : new LinkedHashSet<>(List.of(builtIn, index.get()))) {
            catchUp(() -> store, progress);
            exclusively(() -> {
                store.erase();
                return true;
            });
        }
    }

    /**
     * Removes entries whose documents were lost with a database, and so left no removal record. It runs when an index
     * first meets a feed, as after a restore or a salvage. The other entries keep their vectors.
     */
    private void dropMissing(IndexStore store) {
        store.ids().ifPresent(ids -> {
            var missing = new HashSet<>(ids);
            stores.documents().feed().ids().forEach(missing::remove);
            stores.originals().feed().ids().forEach(missing::remove);
            store.remove(List.copyOf(missing));
        });
    }

    /** Returns whether there was anything to do. */
    private boolean catchUp(Supplier<IndexStore> target, Job.Progress progress) {
        boolean worked = false;
        boolean more = true;
        while (more && !Thread.currentThread().isInterrupted()) {
            more = false;
            for (ChangeFeed feed :
                    List.of(stores.documents().feed(), stores.originals().feed())) {
                more |= exclusively(() -> {
                    IndexStore store = target.get();
                    String name = feed.name();
                    boolean divided =
                            feed.name().equals(stores.documents().feed().name()) && divideAgain(store, feed);
                    boolean added = add(store, feed, name, progress);
                    return remove(store, feed) || added || divided;
                });
            }
            worked |= more;
        }
        return worked;
    }

    private boolean exclusively(BooleanSupplier work) {
        writing.lock();
        try {
            return work.getAsBoolean();
        } finally {
            writing.unlock();
        }
    }

    private boolean add(IndexStore store, ChangeFeed feed, String name, Job.Progress progress) {
        long position = store.checkpoint(name);
        if (position == 0 && store.checkpoint(name + "/swept") == 0) {
            dropMissing(store);
            store.put(List.of(), name + "/swept", 1);
        }
        ChangeFeed.Batch<Document> batch = feed.documentsAfter(position);
        if (batch.last() > position) {
            store.put(batch.items().stream().map(this::entry).toList(), name, batch.last());
            progress.report(batch.last(), feed.newest());
        }
        return batch.last() > position;
    }

    /**
     * Indexes one batch anew, of the documents that were indexed before a chunker's present revision. One checkpoint holds
     * the position of the first document that is newer than the revision, and another how far the older ones are done.
     */
    private boolean divideAgain(IndexStore store, ChangeFeed feed) {
        for (Chunking.GuardedChunker chunker : chunking.chunkers().get()) {
            String done = feed.name() + "/divided by " + chunker.revision();
            String until = feed.name() + "/new to " + chunker.revision();
            long end = chunker.revision().isEmpty() ? 1 : store.checkpoint(until);
            if (end == 0) {
                store.put(List.of(), until, store.checkpoint(feed.name()) + 1);
                return true;
            }
            if (end > 1) {
                long position = store.checkpoint(done);
                ChangeFeed.Batch<Document> batch = feed.documentsAfter(position);
                store.put(
                        batch.items().stream()
                                .filter(document ->
                                        !chunker.divide().apply(document).isEmpty())
                                .map(this::entry)
                                .toList(),
                        done,
                        batch.last());
                if (batch.last() == position || batch.last() + 1 >= end) {
                    store.put(List.of(), until, 1);
                }
                return true;
            }
        }
        return false;
    }

    private IndexStore.Entry entry(Document document) {
        return new IndexStore.Entry(document, chunking.passages(document));
    }

    private static boolean remove(IndexStore store, ChangeFeed feed) {
        String name = feed.name() + "/removals";
        long position = store.checkpoint(name);
        ChangeFeed.Batch<String> batch = feed.removalsAfter(position);
        if (batch.last() > position) {
            store.remove(batch.items());
            store.put(List.of(), name, batch.last());
        }
        return batch.last() > position;
    }
}
