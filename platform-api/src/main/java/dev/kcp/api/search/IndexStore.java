package dev.kcp.api.search;

import java.util.List;
import java.util.Optional;

/**
 * Holds the search index. A plugin that offers one as a service takes the place of the built-in SQLite index, and the
 * runtime fills it from its own copy of the documents. Writes come one at a time; {@link #find} comes from any thread.
 * All text is already masked. A read has five seconds and a write a minute; a write that fails is sent again.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface IndexStore {
    /** The checkpoint that {@link #put} last stored for the feed, or 0. The runtime sends what came after it. */
    long checkpoint(String feed);

    /** Adds the entries, each replacing any with the same id, and stores the checkpoint, all in one atomic step. */
    void put(List<Entry> entries, String feed, long checkpoint);

    /** Removes documents. Unknown ids are ignored. */
    void remove(List<String> ids);

    /**
     * The ids of all its documents, if it can list them. After a restore or a repair, the runtime removes those that are no
     * longer stored. Without the list it can remove only those that the replaced databases knew of.
     *
     * @since 1.1
     */
    default Optional<List<String>> ids() {
        return Optional.empty();
    }

    /** Leaves no trace on disk of what was removed or replaced. {@code kcp forget} calls it last. */
    default void erase() {}

    /** Where this index keeps vectors; empty if it keeps none, and there is then no search by meaning. */
    default Optional<Vectors> vectors() {
        return Optional.empty();
    }

    /**
     * The best passage of each matching group, or document without one, filtered, ordered and limited as the query says. The runtime checks
     * the filters again, so one that a later version adds to the query can cost hits, but gives no wrong ones.
     */
    List<Match> find(Query query);

    /**
     * A part of a document's text that is ranked by itself.
     *
     * @param start the index of its first character
     * @param end the index after its last character
     * @param heading the index of the line that names it, which may be before its start; -1 if none does
     * @param code whether it is mostly code or a program's output, and not prose
     * @param role since 1.1
     */
    record Passage(int start, int end, int heading, boolean code, Role role) {
        /** A passage of a document that is no conversation. */
        public Passage(int start, int end, int heading, boolean code) {
            this(start, end, heading, code, Role.TEXT);
        }

        /** Prose without a heading. */
        public Passage(int start, int end) {
            this(start, end, -1, false);
        }
    }

    /** A document, divided into passages. */
    record Entry(Document document, List<Passage> passages) {}

    /**
     * A passage of the document {@code id}, with a score where higher is better.
     *
     * @param group the document's; without it, two sources' matches in one group are not added up
     */
    record Match(String id, String group, Passage passage, double score, List<Reason> reasons) {
        /** A match that does not explain its score. */
        public Match(String id, Passage passage, double score) {
            this(id, "", passage, score, List.of());
        }

        /** A copy with the score {@code newScore}, which {@code newReasons} explain. */
        public Match scored(double newScore, List<Reason> newReasons) {
            return new Match(id, group, passage, newScore, newReasons);
        }
    }
}
