package dev.kcp.runtime.vector;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** What the vectors need to know of the index that they belong to. Passages are named by their keys. */
public interface Passages {
    /** Those that pass the query's filters. The set is shared, and must not be changed. */
    BitSet passing(Query query);

    /** At most so many of those that are not {@code done}, of the newest documents, and in order within each. */
    int[] newest(Query query, BitSet done, int most);

    /** For each, something that is equal for passages that give one hit together. */
    List<Object> units(int[] passages, Query query);

    /** Where a passage lies, without a score; empty if it has gone. */
    Optional<Vectors.Near> place(int passage);

    /** The key of a match's passage; empty if it has gone. */
    OptionalInt keyOf(IndexStore.Match match);
}
