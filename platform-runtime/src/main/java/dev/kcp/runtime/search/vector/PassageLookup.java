package dev.kcp.runtime.search.vector;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Vectors;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** What the vectors need to know of the index that they belong to. Passages are named by their keys. */
public interface PassageLookup {
    /** The passages that pass the query's filters. The set is shared, and must not be changed. */
    BitSet passing(Query query);

    /** Up to {@code most} passages that are not {@code done}: the newest documents first, and in order within each. */
    int[] newest(Query query, BitSet done, int most);

    /** For each passage, a key that is equal for passages which collapse into one hit. */
    List<Object> units(int[] passages, Query query);

    /** The location of each passage that still exists, without a score. */
    Map<Integer, Vectors.Near> places(int... passages);

    /** The key of each match's passage; 0 where it has gone. */
    int[] keysOf(List<IndexStore.Match> matches);
}
