package dev.kcp.api.search;

import java.util.List;

/**
 * A {@link dev.kcp.api.service.Service} that divides documents into passages, ahead of the built-in rules. It is asked
 * as a document is indexed or read in chunks, from any thread, and has five seconds.
 *
 * @apiNote Stable.
 * @since 1.0
 */
@FunctionalInterface
public interface Chunker {
    /** Passages in order, which do not overlap; none to leave the document to the next chunker. */
    List<IndexStore.Passage> divide(Document document) throws Exception;

    /**
     * Names this chunker and its rules, such as {@code tickets 2}. When an index meets a new name, those documents of {@link Index#put}
     * that this chunker takes are divided again, in the background. With an empty name they stay as they were indexed.
     *
     * @since 1.1
     */
    default String revision() {
        return "";
    }
}
