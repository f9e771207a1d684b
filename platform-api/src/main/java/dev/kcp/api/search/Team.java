package dev.kcp.api.search;

import java.util.List;
import java.util.Optional;

/**
 * A {@link dev.kcp.api.service.Service} that searches what other people have shared. {@code kcp search --team} and {@code
 * kcp_search} ask the first provider while they search the user's own index, and go on without it if it fails or is late.
 * It is called from any thread, and interrupted after five seconds. The message of a {@link
 * dev.kcp.api.store.StorageException} is shown to the user.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Team {
    /**
     * A passage of someone else's document.
     *
     * @param passage the document, with an id that {@link #read} takes, and only the passage as its text
     * @param line where the passage begins in the whole, from 1
     * @param heading what it stands under; may be empty
     */
    record Found(String author, Document passage, int line, String heading) {}

    /** Passages that pass the query's filters, in its order. */
    List<Found> find(Query query) throws Exception;

    /** The whole text, for {@code kcp show}. It is asked for every id that is unknown here, so answer at once for one that is not yours. */
    Optional<String> read(String id) throws Exception;
}
