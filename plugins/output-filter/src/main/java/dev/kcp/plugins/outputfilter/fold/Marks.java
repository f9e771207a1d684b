package dev.kcp.plugins.outputfilter.fold;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.plugins.outputfilter.text.Gap;
import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The lines that a {@link Fold} has named, and what each is counted as. */
public final class Marks {
    /** A shorter run would save too little beside its note. */
    private static final int MIN_RUN_CHARS = 80;

    private final Lines lines;
    private final @Nullable String[] labels;
    private boolean any;

    Marks(Lines lines) {
        this.lines = lines;
        this.labels = new String[lines.size()];
    }

    /** Has a line counted under a label, which is a plural. With an empty one it goes uncounted. */
    void fold(int line, String label) {
        labels[line] = label;
        any = true;
    }

    boolean has(int line) {
        return labels[line] != null;
    }

    /** Takes back the mark of a line, if it has one. */
    void keep(int line) {
        labels[line] = null;
    }

    /** Folds the lines from one to before another, which count as one thing. */
    void fold(int from, int to, String label) {
        for (int line = from; line < to; line++) {
            fold(line, line == from ? label : "");
        }
    }

    Optional<Lines> rest() {
        boolean shorter = false;
        for (int line = 0; any && line < lines.size(); ) {
            int end = endOfRun(line);
            int chars = 0;
            for (int at = line; at < end; at++) {
                chars += lines.text(at).length() + 1;
            }
            boolean folds = labels[line] != null && chars >= MIN_RUN_CHARS && chars > noteLength(line, end);
            shorter |= folds;
            for (; line < end; line++) {
                labels[line] = folds ? requireNonNullElse(labels[line], "") : null;
            }
        }
        return shorter ? Optional.of(lines.without(line -> labels[line])) : Optional.empty();
    }

    private int noteLength(int from, int to) {
        var gap = new Gap();
        gap.extend(to - from);
        for (int line = from; line < to; line++) {
            String label = requireNonNullElse(labels[line], "");
            gap.count(label, label.isEmpty() ? 0 : 1);
        }
        return lines.note(gap, lines.number(to - 1)).length();
    }

    /** A run of marked lines goes on over blank ones. Any other line is a run of its own. */
    private int endOfRun(int start) {
        int end = start + 1;
        while (labels[start] != null && end < lines.size() && (labels[end] != null || lines.isBlank(end))) {
            end++;
        }
        return end;
    }
}
