package dev.kcp.plugins.outputfilter.choose;

import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.HashMap;
import java.util.HashSet;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How much each line is worth to someone who wants to know how a command went, from 0 to about 1. Errors, reports of
 * failure and the ending are worth most, and pass their worth on to the lines around them, less with each character.
 */
final class LineScores {
    /** The distances, in characters, over which worth falls to a third. */
    private static final double WITHIN_A_BLOCK = 3000;

    private static final double AFTER_AN_ERROR = 500;
    private static final double BEFORE_AN_ERROR = 150;
    private static final double BEFORE_A_FAILURE = 2000;
    private static final double BEFORE_A_GOOD_END = 300;
    private static final double FROM_THE_FAILURE = 12000;

    /** Up to this size a block is worth as much as its error, and so is shown whole or not at all. */
    private static final int WHOLE_BLOCK = 500;

    /** What a line's own words are worth in a failure, where an error is worth 1. */
    private static final double SUSPECT = 0.45;

    private static final double WARNING = 0.15;

    /** In a success a warning, or a line that breaks a pattern, is the news. */
    private static final double NEWS = 0.4;

    /** A leap in a series of measurements outranks the warnings of a success. */
    private static final double BREAK = 0.6;

    /** News in a failure is shown if the errors leave room. */
    private static final double ASIDE = 0.3;

    /** What the lines just before the first report of failure are worth, and those before a later one. */
    private static final double LEAD = 0.8;

    private static final double LATER_LEAD = 0.28;

    /** The shares of its worth that an error keeps far from a failure, and that a lead keeps past an error. */
    private static final double FAR = 0.55;

    private static final double PAST_AN_ERROR = 0.75;

    /** The shares that a line keeps as a copy, with a common wording, with a common opening, and in a new paragraph. */
    private static final double COPY = 0.1;

    private static final double COMMON_WORDING = 0.85;
    private static final double COMMON_OPENING = 0.9;
    private static final double NEW_PARAGRAPH = 0.9;

    /** Of the lines before a failure that share a wording, so many count. */
    private static final int MAX_ALIKE = 10;

    /** With four lines like it before it, an error is worth half. */
    private static final double PER_LINE_ALIKE = 0.25;

    /** A place, and the code of the rule that was broken there. */
    private static final Pattern CODED_FINDING =
            Pattern.compile("[^\\s:(]++(?:(?::\\d++)++|\\([\\d,]++\\)):? (?:- )?(?:error )?([A-Z]{1,4}\\d{3,5})\\b");

    private final Lines lines;
    private final Rarity rarity;
    private final Steps steps;
    private final IntPredicate noise;
    private final double[] own;
    private final double[] values;

    LineScores(Lines lines, Rarity rarity, Steps steps, IntPredicate noise) {
        this.lines = lines;
        this.rarity = rarity;
        this.steps = steps;
        this.noise = noise;
        own = new double[lines.size()];
        weighWords();
        keepAnError();
        values = own.clone();
        passDown();
        passUp();
        leadUpToFailures();
        addEnds();
        addNews();
        discountCopies();
    }

    double of(int line) {
        return values[line];
    }

    /** An error counts for more the nearer a report of failure follows, and for less with each one like it. */
    private void weighWords() {
        double distance = 0;
        for (int line = lines.size() - 1; line >= 0; line--) {
            distance = steps.reportsFailure(line) ? 0 : distance + width(line);
            double words = switch (lines.kind(line)) {
                case ERROR -> 1;
                case SUSPECT -> lines.failed() ? SUSPECT : 0.3;
                case WARNING -> lines.failed() ? WARNING : NEWS;
                case PLAIN, BLANK -> rarity.isOdd(line) ? (lines.failed() ? WARNING : NEWS) : 0;
            };
            own[line] = words == 0 || noise.test(line)
                    ? 0
                    : words * steps.weight(line) * (FAR + (1 - FAR) * Math.exp(-distance / FROM_THE_FAILURE));
        }
        var earlier = new HashMap<Integer, Integer>();
        for (int line = 0; line < lines.size(); line++) {
            if (own[line] > 0 && steps.weight(line) == 1) {
                own[line] /= 1 + PER_LINE_ALIKE * (earlier.merge(rarity.wording(line), 1, Integer::sum) - 1);
            } else if (own[line] > 0) {
                own[line] /= 1 + PER_LINE_ALIKE * (rarity.alike(line) - 1);
            }
        }
    }

    /** Where all errors seem harmless and the command failed all the same, the last of them is shown. */
    private void keepAnError() {
        int[] errors = lines.all()
                .filter(line -> lines.failed() && lines.kind(line) == LineKind.ERROR && !steps.reportsAnExit(line))
                .toArray();
        if (errors.length > 0 && IntStream.of(errors).allMatch(line -> own[line] < NEWS)) {
            own[errors[errors.length - 1]] = NEWS;
        }
    }

    /** An error's block is the lines indented under it. Other lines after it often explain it too. */
    private void passDown() {
        double carried = 0;
        int indent = 0;
        int length = 0;
        for (int line = 0; line < lines.size(); line++) {
            if (lines.gapBefore(line) != null || steps.starts(line) || noise.test(line)) {
                carried *= 0.5;
            }
            if (lines.isBlank(line) || (carried < 0.01 && own[line] == 0)) {
                continue;
            }
            boolean inBlock = lines.indent(line) > indent || lines.isFrame(line) || isDiff(line);
            if (!inBlock) {
                carried *= commonness(line) * (lines.isBlank(Math.max(0, line - 1)) ? NEW_PARAGRAPH : 1);
            }
            length += width(line);
            if (!inBlock || length > WHOLE_BLOCK) {
                carried *= Math.exp(-width(line) / (inBlock ? WITHIN_A_BLOCK : AFTER_AN_ERROR));
            }
            raise(line, carried);
            if (own[line] > 0.9 * carried && !steps.reportsFailure(line)) {
                carried = own[line];
                indent = lines.indent(line);
                length = 0;
            }
        }
    }

    /** A traceback's frames, or the name of a failing test, stand before the error. */
    private void passUp() {
        double carried = 0;
        int indent = 0;
        for (int line = lines.size() - 1; line >= 0; line--) {
            if (steps.starts(line + 1)) {
                carried = 0;
            } else if (lines.gapBefore(line + 1) != null || noise.test(line)) {
                carried *= 0.5;
            }
            if (lines.isBlank(line) || (carried < 0.01 && own[line] == 0)) {
                continue;
            }
            boolean related = lines.indent(line) != indent;
            carried *= related ? 0.95 : commonness(line);
            raise(line, 0.9 * carried);
            carried *= Math.exp(-width(line) / (related ? 3 * BEFORE_AN_ERROR : BEFORE_AN_ERROR));
            if (own[line] > carried) {
                carried = own[line];
                indent = lines.indent(line);
            }
        }
    }

    /** A cause may have no error word at all. Of several reports of failure, the later ones are often consequences. */
    private void leadUpToFailures() {
        int first = lines.all()
                .filter(line -> steps.reportsFailure(line) && steps.weight(line) == 1)
                .findFirst()
                .orElse(lines.size());
        double carried = first == lines.size() ? LEAD : LATER_LEAD;
        var later = new HashMap<Integer, Integer>();
        double reach = lines.failed() ? BEFORE_A_FAILURE : BEFORE_A_GOOD_END;
        for (int line = lines.size() - 1; line >= 0; line--) {
            if (steps.reportsFailure(line)) {
                carried = Math.max(carried, steps.weight(line) * (line <= first ? LEAD : LATER_LEAD));
                raise(line, steps.weight(line) * LEAD);
            } else if (carried > 0.01 && !lines.isBlank(line) && !noise.test(line)) {
                if (later.merge(rarity.wording(line), 1, Integer::sum) <= (lines.failed() ? MAX_ALIKE : Rarity.ALIKE)) {
                    raise(line, carried * commonness(line));
                }
                carried *= steps.starts(line)
                        ? 0.3
                        : Math.exp(-width(line) / reach) * (lines.kind(line) == LineKind.ERROR ? PAST_AN_ERROR : 1);
            }
        }
    }

    /** The last line always counts. So does, a little, the beginning, and any line that is unlike the others. */
    private void addEnds() {
        int[] said = lines.all()
                .filter(line -> !lines.isBlank(line) && !noise.test(line))
                .toArray();
        for (int n = 0; n < said.length; n++) {
            int line = said[n];
            double place = (double) n / said.length;
            raise(
                    line,
                    n == said.length - 1 ? 2 : n == said.length - 2 ? 0.5 : n < 3 ? (lines.failed() ? 0.1 : 0.5) : 0);
            raise(
                    line,
                    (rarity.alike(line) > Rarity.ALIKE ? 0.03 : 0.05)
                            * commonness(line)
                            * (1 + 0.1 * (lines.failed() ? place : 1 - place)));
        }
    }

    /** A line that breaks a series counts, and so does a linter's first finding of each wording, and most of all of each rule. */
    private void addNews() {
        IntStream.concat(rarity.breaks(), rarity.departures())
                .forEach(line -> raise(line, steps.weight(line) * (lines.failed() ? ASIDE : BREAK)));
        var wordings = new HashSet<Integer>();
        lines.all()
                .filter(line -> lines.isListedFinding(line) && wordings.add(rarity.wording(line)))
                .forEach(line -> raise(line, steps.weight(line) * ASIDE));
        var rules = new HashSet<String>();
        lines.all().filter(line -> lines.kind(line) == LineKind.ERROR).forEach(line -> {
            Matcher finding = CODED_FINDING.matcher(lines.words(line));
            if (finding.lookingAt() && rules.add(finding.group(1))) {
                raise(line, steps.weight(line));
            }
        });
    }

    /** Of lines that are the same but for a logger's prefix, one is enough. */
    private void discountCopies() {
        var best = new HashMap<String, Integer>();
        for (int line = 0; line < lines.size(); line++) {
            if (values[line] > 0.1 && rarity.alike(line) > 1) {
                String words = lines.words(line);
                Integer rival = best.putIfAbsent(words, line);
                if (rival != null) {
                    boolean better = values[line] > values[rival];
                    best.put(words, better ? line : rival);
                    values[better ? rival : line] *= COPY;
                }
            }
        }
    }

    private double commonness(int line) {
        return rarity.alike(line) > 2 * Rarity.ALIKE ? COMMON_WORDING : rarity.opensLikeMany(line) ? COMMON_OPENING : 1;
    }

    private void raise(int line, double value) {
        values[line] = Math.max(values[line], value);
    }

    private int width(int line) {
        return Math.min(lines.body(line).length(), 200) + 1;
    }

    /** A test or a formatter shows what differs. */
    private boolean isDiff(int line) {
        String text = lines.body(line);
        return text.startsWith("+") || text.startsWith("-") || text.startsWith("@@");
    }
}
