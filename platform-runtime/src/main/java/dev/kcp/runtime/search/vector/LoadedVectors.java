package dev.kcp.runtime.search.vector;

import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is held in memory of one model's vectors in one file. It follows the table {@code meanings}. For one thread at a time. */
final class LoadedVectors {
    private static final int SAMPLE = 1_000;

    private final Sqlite database;
    private final String identity;
    private final String model;
    private final BitSet passages = new BitSet();
    private @Nullable BinaryVectors sketches;
    private long seen;

    /** The centre is found anew when there are this many, since the first few say little of the rest. */
    private long outgrownAt;

    LoadedVectors(Sqlite database, String model) {
        this.database = database;
        this.model = model;
        identity = database.identity();
    }

    boolean isOf(String wanted) {
        return model.equals(wanted) && identity.equals(database.identity());
    }

    /** The passages that have a vector. It may also hold some that were deleted. */
    BitSet passages() {
        return passages;
    }

    List<BinaryVectors.Candidate> likeliest(float[] query, BitSet allowed, int wanted) {
        return sketches == null ? List.of() : sketches.likeliest(query, allowed, wanted);
    }

    /** Reads what is new, a page at a time, so that other readers get their turn. */
    void catchUp() {
        long newest = database.selectNumber("SELECT max(seq) FROM meanings");
        if (seen < newest && (sketches == null || sketches.count() >= outgrownAt)) {
            begin();
        }
        BinaryVectors into = sketches;
        while (into != null && seen < newest) {
            long until = Math.min(newest, seen + 2_000);
            database.select(
                    "SELECT passage, key, v.vector FROM meanings m CROSS JOIN vectors v ON key = m.vector WHERE seq > ? AND seq <= ? AND model = ?",
                    row -> {
                        int passage = (int) row.number("passage");
                        into.add(passage, (int) row.number("key"), QuantizedVector.unpack(row.bytes("vector")));
                        passages.set(passage);
                        return true;
                    },
                    seen,
                    until,
                    new RawArgument(model));
            seen = until;
        }
    }

    private void begin() {
        // Digests are in no order of content.
        List<float[]> sample = database.select(
                "SELECT vector FROM vectors WHERE model = ? ORDER BY digest LIMIT " + SAMPLE,
                row -> QuantizedVector.unpack(row.bytes("vector")),
                new RawArgument(model));
        sketches = sample.isEmpty() ? null : new BinaryVectors(sample);
        seen = 0;
        outgrownAt = 4 * database.selectNumber("SELECT count(*) FROM meanings");
    }
}
