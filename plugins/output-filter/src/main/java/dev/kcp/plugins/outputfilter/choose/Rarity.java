package dev.kcp.plugins.outputfilter.choose;

import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Template;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells the lines that stand out from those that repeat a pattern. */
final class Rarity {
    /** So many lines may be alike and still count as rare. */
    static final int ALIKE = 3;

    private static final int MAX_NUMBERS = 8;
    private static final int MANY_OPENINGS = 20;

    /** The lines of one wording. For each number in it, a Boyer-Moore majority vote finds the usual value, if there is one. */
    private static final class Family {
        int lines;
        final IntStream.Builder members = IntStream.builder();

        @Nullable
        Series series;

        final int[] usual = new int[MAX_NUMBERS];
        final int[] lead = new int[MAX_NUMBERS];
    }

    private final Lines lines;
    private final int[] wordings;
    private final int[] openings;
    private final Family[] families;
    private final Map<Integer, Integer> sameOpening = new HashMap<>();

    Rarity(Lines lines) {
        this.lines = lines;
        wordings = new int[lines.size()];
        openings = new int[lines.size()];
        families = new Family[lines.size()];
        var byWording = new HashMap<Integer, Family>();
        var numbers = new int[MAX_NUMBERS];
        for (int line = 0; line < lines.size(); line++) {
            Arrays.fill(numbers, 0);
            wordings[line] = Template.wording(lines.body(line), numbers);
            openings[line] = Template.opening(lines.body(line));
            sameOpening.merge(openings[line], 1, Integer::sum);
            Family family = byWording.computeIfAbsent(wordings[line], _ -> new Family());
            families[line] = family;
            family.lines++;
            family.members.add(line);
            for (int n = 0; n < MAX_NUMBERS; n++) {
                family.usual[n] = family.lead[n] == 0 ? numbers[n] : family.usual[n];
                family.lead[n] += family.usual[n] == numbers[n] ? 1 : -1;
            }
        }
    }

    int wording(int line) {
        return wordings[line];
    }

    /** How many lines have its wording, itself included. */
    int alike(int line) {
        return families[line].lines;
    }

    /** Whether many lines begin as it does. */
    boolean opensLikeMany(int line) {
        return sameOpening.getOrDefault(openings[line], 0) >= MANY_OPENINGS;
    }

    /** Whether it has the other line's wording, as many lines do, and numbers that were checked to be near its numbers. */
    boolean isLike(int line, int other) {
        return wordings[line] == wordings[other]
                && alike(line) > ALIKE
                && series(families[line]).isLike(line, other)
                && !isOdd(line);
    }

    /** The lines whose numbers break the series of their wording. */
    IntStream breaks() {
        return lines.all()
                .filter(line -> alike(line) >= Series.MIN_LINES)
                .mapToObj(line -> families[line])
                .distinct()
                .flatMap(family -> series(family).breaks().stream())
                .mapToInt(line -> line);
    }

    /** The lines that begin like the run of one wording above them and then depart from it, as a loss of NaN does. */
    IntStream departures() {
        var seen = new HashSet<Integer>();
        return IntStream.range(Series.MIN_LINES, lines.size())
                .filter(line -> openings[line] == openings[line - 1]
                        && wordings[line] != wordings[line - 1]
                        && IntStream.range(line - Series.MIN_LINES, line)
                                .allMatch(at -> wordings[at] == wordings[line - 1])
                        && seen.add(wordings[line]));
    }

    private Series series(Family family) {
        if (family.series == null) {
            family.series = new Series(lines, family.members.build().toArray());
        }
        return family.series;
    }

    /** Whether it has another number where nearly all lines of its wording agree, such as a status. */
    boolean isOdd(int line) {
        Family family = families[line];
        int[] numbers = null;
        for (int n = 0; n < MAX_NUMBERS && family.lines > ALIKE; n++) {
            if (family.lead[n] >= 0.9 * family.lines && family.lead[n] < family.lines) {
                if (numbers == null) {
                    numbers = new int[MAX_NUMBERS];
                    var _ = Template.wording(lines.body(line), numbers);
                }
                if (family.usual[n] != numbers[n]) {
                    return true;
                }
            }
        }
        return false;
    }
}
