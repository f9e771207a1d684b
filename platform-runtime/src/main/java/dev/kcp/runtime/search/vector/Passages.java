package dev.kcp.runtime.search.vector;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** What the vectors need to know of the index that they belong to. Passages are named by their keys. */
public interface Passages {
    /** Those that pass the query's filters. The set is shared, and must not be changed. */
    BitSet passing(Query query);

    /** At most so many of those that are not {@code done}, of the newest documents, and in order within each. */
    int[] newest(Query query, BitSet done, int most);

    /** For each, something that is equal for passages that give one hit together. */
    List<Object> units(int[] passages, Query query);

    /** Where each lies, without a score; not those that have gone. */
    Map<Integer, Vectors.Near> places(int... passages);

    /** The key of a match's passage; empty if it has gone. */
    OptionalInt keyOf(IndexStore.Match match);
}
