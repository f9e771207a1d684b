package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.search.Document;
import java.util.BitSet;

/** The blocks of a part that belong to turns which the user took back, by going on from an earlier point. */
public final class RewoundBlocks {
    /** Their numbers, with spaces between. This is a stored format. */
    static final String FIELD = "rewound";

    private RewoundBlocks() {}

    /** Their numbers, from 0, as in {@link BlockType#blocks}. */
    public static BitSet of(Document part) {
        var blocks = new BitSet();
        for (String number : part.fields().getOrDefault(FIELD, "").split(" ", -1)) {
            if (number.matches("\\d{1,6}")) {
                blocks.set(Integer.parseInt(number));
            }
        }
        return blocks;
    }
}
