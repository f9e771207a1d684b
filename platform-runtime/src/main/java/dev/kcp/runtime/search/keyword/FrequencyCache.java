package dev.kcp.runtime.search.keyword;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Remembers about how many passages have a common term, until the index has grown by a twentieth. For one thread at a time. */
final class FrequencyCache {
    private static final int MAX_TERMS = 5_000;

    private final Map<String, Integer> passagesByExpression = new HashMap<>();
    private int endOfIndex;

    /** Counts under {@code minKept} are exact, and so are not kept. */
    int get(String expression, int presentEnd, int minKept, ToIntFunction<String> estimate) {
        if (Math.abs(presentEnd - endOfIndex) > endOfIndex / 20 || passagesByExpression.size() >= MAX_TERMS) {
            passagesByExpression.clear();
            endOfIndex = presentEnd;
        }
        Integer known = passagesByExpression.get(expression);
        int passages = known == null ? estimate.applyAsInt(expression) : known;
        if (passages >= minKept) {
            passagesByExpression.put(expression, passages);
        }
        return passages;
    }
}
