package dev.kcp.api.search;

import dev.kcp.api.job.Job;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Where plugins put documents. The runtime keeps its own copy, with secrets masked, and derives the search index from
 * that, so a plugin never has to rebuild one. Writes may wait for other writers: call them from a job.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Index {
    /**
     * Adds documents, all or none, each replacing any with the same id. Putting one twice is harmless. Inside {@link
     * dev.kcp.api.store.Database#write} it is part of that transaction. What {@link dev.kcp.api.store.Storage#mayKeep}
     * refuses is dropped.
     */
    void put(List<Document> documents);

    /** Removes the documents with these ids. Unknown ids are ignored. */
    void remove(List<String> ids);

    /** The document, capture or original with this id, as it was stored. */
    Optional<Document> get(String id);

    /** The text of the document {@code id}, divided as search divides it; empty if there is no such document. */
    List<Chunk> chunks(String id);

    /**
     * What has happened to the documents of {@link #put} since a cursor, a few megabytes at a time.
     *
     * @param entries those that were put and are wanted, as they are now
     * @param gone the ids of those that were removed, or were put and are not wanted
     * @param cursor from which to go on; the same as before when nothing has happened
     */
    record Changes(List<IndexStore.Entry> entries, List<String> gone, String cursor) {}

    /**
     * The changes after {@code cursor}.
     *
     * @param cursor one that this method gave, which stays valid across restarts. Any other text, such as an empty
     *     one, is the beginning
     * @param wanted picks the documents whose entries are returned
     */
    Changes changes(String cursor, Predicate<Document> wanted);

    /** The vectors of the index in use, if it keeps any. Ask at each use: the index may be swapped. */
    Optional<Vectors> vectors();

    /** Has the jobs that {@link Job#feedsSearch feed search} put what they have in hand, as a search does first. It waits a second or two at most. */
    void gather();

    /** Returns when all that was put can be found, or when the thread is interrupted. */
    void awaitSearchable(Job.Progress progress);
}
