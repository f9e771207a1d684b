package dev.kcp.plugins.outputfilter.choose;

import dev.kcp.plugins.outputfilter.text.Frames;
import dev.kcp.plugins.outputfilter.text.Gap;
import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.LineWriter;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The lines of an output that are shown: the most valuable that fit a budget. */
public final class Selection {
    private static final double WORTH_SHOWING = 0.25;
    private static final double WORTH_MORE_ROOM = 0.35;
    private static final int MAX_LIBRARY_FRAMES = 15;

    /** Reports leave so many characters and lines to the rest, for the summary and for an error of another kind. */
    private static final int RESERVED_CHARS = 1_000;

    private static final int RESERVED_LINES = 15;
    private static final String FRAMES = "library frames";

    private final Lines lines;
    private final Rarity rarity;
    private final BitSet noise = new BitSet();
    private final BitSet frames = new BitSet();
    private final BitSet binary = new BitSet();
    private final BitSet silent = new BitSet();
    private final BitSet names = new BitSet();
    private final BitSet chosen = new BitSet();
    private final LineGroups records;
    private String text;

    /** The estimated size of what is chosen, and its lines. */
    private long chars;

    private int count;

    /** Takes what tells a manifest's noise. An error is never noise, whatever a pattern says. */
    public Selection(Lines lines, Predicate<String> isNoise, Budget budget) {
        this.lines = lines;
        this.rarity = new Rarity(lines);
        for (int line = 0; line < lines.size(); line++) {
            // A repository's patterns can be slow, and the work must end with the stage's deadline.
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            noise.set(
                    line, !lines.isBlank(line) && lines.kind(line) != LineKind.ERROR && isNoise.test(lines.body(line)));
            binary.set(line, Terminal.isBinary(lines.text(line)));
            silent.set(line, noise.get(line) || lines.isBlank(line) || isMarker(lines.body(line)));
        }
        foldFrames();
        records = new LineGroups(lines, this::isEligible);
        var steps = new Steps(lines);
        var values = new LineScores(lines, rarity, steps, line -> silent.get(line) && !lines.isBlank(line));
        List<int[]> errors = budget.forReports() > 0 ? records.distinctErrors(steps) : List.of();
        if (!errors.isEmpty()) {
            records.surplusNames().forEach(names::set);
        }
        choose(values, errors, budget);
        text = write();
        // The notes for the gaps were only estimated.
        int over = text.length() - budget.maxChars();
        for (int less = over; over > 0 && count > 1; less += over + Gap.NOTE_CHARS) {
            choose(values, errors, budget.within(budget.maxChars() - less));
            text = write();
            over = text.length() - budget.maxChars();
        }
    }

    public boolean has(int line) {
        return chosen.get(line);
    }

    /** Whether the line was taken for a manifest's noise. */
    public boolean isNoise(int line) {
        return noise.get(line);
    }

    public boolean isLibraryFrame(int line) {
        return frames.get(line);
    }

    /** How many lines of noise are not shown. */
    public long noise() {
        return noise.stream().filter(line -> !has(line)).count();
    }

    /** How many characters those lines have. */
    public long noiseChars() {
        return noise.stream()
                .filter(line -> !has(line))
                .mapToLong(line -> length(line) + 1L)
                .sum();
    }

    /** How many other lines that say something are not shown. */
    public long remaining() {
        return lines.total()
                - lines.size()
                + lines.all().filter(line -> !has(line) && !silent.get(line)).count();
    }

    /** The chosen lines in their order, with a note for each gap. */
    public String render() {
        return text;
    }

    private String write() {
        var draft = new LineWriter(lines);
        draft.withoutRepeatedColumns();
        if (!records.allErrorsAmong(chosen)) {
            draft.withoutPointers();
        }
        Set<String> shown = chosen.stream().mapToObj(lines::words).collect(Collectors.toSet());
        bridge(shown);
        int above = -1;
        for (int line = 0; line < lines.size(); line++) {
            if (has(line)) {
                draft.show(line);
                above = line;
            } else if (silent.get(line)) {
                draft.drop(line);
            } else {
                draft.hide(line, label(line, above, shown));
            }
        }
        return draft.finish();
    }

    private String label(int line, int above, Set<String> shown) {
        if (binary.get(line)) {
            return "of binary data";
        }
        if (frames.get(line)) {
            return lines.isFrame(line) ? FRAMES : "";
        }
        if (names.get(line)) {
            return "names of failed tests";
        }
        if (lines.kind(line) == LineKind.ERROR) {
            return shown.contains(lines.words(line)) ? "error lines as one shown" : Gap.ERRORS;
        }
        return above >= 0 && rarity.isLike(line, above) ? "like the line above" : "";
    }

    /** What a CI service prints to fold and time its own view of a log. */
    private static boolean isMarker(String text) {
        return text.startsWith("travis_time:")
                || text.startsWith("travis_fold:")
                || text.startsWith("section_start:")
                || text.startsWith("section_end:");
    }

    /** Of a long run of library frames only the innermost stay: the first two, or in Python the last. */
    private void foldFrames() {
        var run = new ArrayList<Integer>();
        for (int line = 0; line <= lines.size(); line++) {
            int indent = line < lines.size() ? lines.indent(line) : 0;
            boolean python = !run.isEmpty() && lines.text(run.getLast()).contains("File \"");
            if (line < lines.size()
                    && lines.isFrame(line)
                    && Frames.isInALibrary(lines.text(line), lines.start(line))) {
                run.add(line);
            } else if (!python || indent <= lines.indent(run.getLast())) {
                if (run.size() > MAX_LIBRARY_FRAMES) {
                    frames.set(run.get(python ? 0 : 2), python ? run.getLast() : line);
                }
                run.clear();
            }
        }
    }

    private boolean isEligible(int line) {
        return !silent.get(line) && !frames.get(line) && !binary.get(line);
    }

    private void choose(LineScores values, List<int[]> errors, Budget budget) {
        chosen.clear();
        chars = 0;
        count = 0;
        int forReports = budget.forReports() - Math.min(RESERVED_CHARS, budget.forReports() / 4);
        errors.forEach(group -> take(group, forReports, Integer.MAX_VALUE));
        long forErrors = count == 0
                ? budget.forErrors()
                : Math.max(budget.forErrors(), chars + budget.forReports() - forReports);
        int maxLines = count == 0 ? budget.lines() : Math.max(budget.lines(), count + RESERVED_LINES);
        boolean fill = lines.all()
                        .filter(line -> !silent.get(line))
                        .mapToLong(this::length)
                        .sum()
                <= budget.fillUpTo();
        int[] best = lines.all()
                .filter(line -> isEligible(line)
                        && !records.isHeading(line)
                        && !names.get(line)
                        && (fill || values.of(line) >= WORTH_SHOWING))
                .mapToLong(
                        line -> (long) Float.floatToIntBits((float) values.of(line)) << 32 | (Integer.MAX_VALUE - line))
                .sorted()
                .mapToInt(packed -> Integer.MAX_VALUE - (int) packed)
                .toArray();
        for (int n = best.length - 1; n >= 0 && count < maxLines; n--) {
            int line = best[n];
            long room = values.of(line) >= WORTH_MORE_ROOM ? forErrors : budget.chars();
            boolean taken = has(line)
                    || (chars <= room && take(records.with(line), room, maxLines))
                    || (count == 0 && take(new int[] {line}, Long.MAX_VALUE, maxLines));
            if (!taken && values.of(line) < WORTH_MORE_ROOM && chars + 3 * Gap.NOTE_CHARS > room) {
                break;
            }
        }
        if (budget.forReports() > 0) {
            records.stacksBegunBy(chosen).forEach(stack -> take(stack, budget.maxChars(), Integer.MAX_VALUE));
        }
        if (count == 0) {
            // Output that is all noise still ends somehow, and must not look like none.
            lines.all()
                    .filter(line -> !lines.isBlank(line) && !binary.get(line))
                    .max()
                    .ifPresent(chosen::set);
        }
    }

    /** Chooses all lines of a group, or none if they do not fit. */
    private boolean take(int[] group, long room, int maxLines) {
        var added = new int[group.length];
        int size = 0;
        long total = chars;
        for (int line : group) {
            if (!has(line) && isEligible(line)) {
                int neighbours = (touches(line, -1) ? 1 : 0) + (touches(line, 1) ? 1 : 0);
                total += length(line) + 1L + (1L - neighbours) * Gap.NOTE_CHARS;
                chosen.set(line);
                added[size++] = line;
            }
        }
        if (total > room || count + size > maxLines) {
            Arrays.stream(added, 0, size).forEach(chosen::clear);
            return false;
        }
        chars = total;
        count += size;
        return true;
    }

    /** How long the line is as it will be shown. */
    private int length(int line) {
        return (lines.columns(line).isEmpty() ? lines.text(line) : lines.body(line)).length();
    }

    /** Shows each run of lines that is no longer than the note for it would be. */
    private void bridge(Set<String> shown) {
        for (int from = chosen.nextClearBit(0), to; from < lines.size(); from = chosen.nextClearBit(to)) {
            to = chosen.nextSetBit(from) < 0 ? lines.size() : chosen.nextSetBit(from);
            var gap = new Gap();
            gap.extend(to - from);
            int length = 0;
            boolean open = lines.gapBefore(to) == null;
            for (int line = from; line < to && open; line++) {
                if (!silent.get(line)) {
                    String label = label(line, from - 1, shown);
                    gap.count(label, label.isEmpty() ? 0 : 1);
                    length += length(line) + 1;
                }
                open = lines.gapBefore(line) == null && !binary.get(line) && length < 5 * Gap.NOTE_CHARS;
            }
            if (open && length <= lines.note(gap, lines.number(to - 1)).length() + 1) {
                IntStream.range(from, to).filter(line -> !silent.get(line)).forEach(chosen::set);
            }
        }
    }

    /** Whether the nearest line that says something on that side is taken. Looking only so far keeps this constant in time. */
    private boolean touches(int line, int step) {
        for (int at = line + step; at >= 0 && at < lines.size() && Math.abs(at - line) < 200; at += step) {
            if (lines.gapBefore(step < 0 ? at + 1 : at) != null) {
                return false;
            }
            if (!silent.get(at)) {
                return chosen.get(at);
            }
        }
        return false;
    }
}
