package dev.kcp.plugins.outputfilter.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.concurrent.CancellationException;

/** One pass over a huge output, to find the lines worth a closer look: both ends, the errors, and what is new. */
final class Skim {
    private static final int HEAD = 500;
    private static final int TAIL = 5_000;
    private static final int MAX_NEW = 5_000;
    private static final int ERRORS_AT_EACH_END = 100;
    private static final int MAX_ALIKE = 3;
    private static final int BEFORE_AN_ERROR = 40;
    private static final int AFTER_AN_ERROR = 60;

    private final BitSet held = new BitSet();
    private final BitSet errors = new BitSet();

    Skim(String text, int count, boolean failed) {
        var wordings = new HashSet<Integer>();
        var alike = new HashMap<Integer, Integer>();
        var first = new ArrayList<Integer>();
        var last = new ArrayDeque<Integer>();
        int start = 0;
        for (int n = 0; n < count; n++) {
            if (n % 1_024 == 0 && Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            int end = Lines.end(text, start);
            String line = end == start ? "" : Timestamps.strip(Terminal.clip(Terminal.render(text, start, end)));
            start = end + 1;
            if (line.isEmpty()) {
                continue;
            }
            if (LineClassifier.kindOf(line, failed) == LineKind.ERROR) {
                errors.set(n);
                if (alike.size() >= MAX_NEW || alike.merge(Template.wording(line), 1, Integer::sum) <= MAX_ALIKE) {
                    (first.size() < ERRORS_AT_EACH_END ? first : last).add(n);
                }
                if (last.size() > ERRORS_AT_EACH_END) {
                    last.removeFirst();
                }
            } else if (wordings.size() < MAX_NEW && wordings.add(Template.wording(line))) {
                held.set(n);
            }
        }
        first.addAll(last);
        first.forEach(n -> held.set(Math.max(0, n - BEFORE_AN_ERROR), Math.min(count, n + AFTER_AN_ERROR)));
        held.set(0, HEAD);
        held.set(count - TAIL, count);
    }

    int size() {
        return held.cardinality();
    }

    /** The first held line from this one on. The last line is always held. */
    int nextHeld(int line) {
        return held.nextSetBit(line);
    }

    int errorsIn(int from, int to) {
        return errors.get(from, to).cardinality();
    }
}
