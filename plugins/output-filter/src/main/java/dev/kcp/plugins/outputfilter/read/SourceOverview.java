package dev.kcp.plugins.outputfilter.read;

import dev.kcp.plugins.outputfilter.text.Gap;
import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills an excerpt with what helps to find one's way in source or prose, so that the next Read can be exact. */
final class SourceOverview {
    private static final int MAX_ENTRY_LENGTH = 160;
    private static final int MAX_NAMES = 100;

    private static final Pattern WORD = Pattern.compile("[A-Za-z_]\\w{4,59}+\\b\\(?");

    /** In snake case or camel case, or called, which sets a name apart from a word. */
    private static final Pattern NAME = Pattern.compile("_|[a-z][A-Z]|\\(");

    /** A plain word that occurs so often is one of the file's topics. */
    private static final int MIN_USES = 2;

    private static final Pattern REMARK =
            Pattern.compile("(?:\"\"\"|'''|/\\*\\*?|\\*|//[/!]?|#|--|<!--) *+\\p{L}.{12}");

    private final Lines lines;
    private final int[] heads;
    private final Excerpt excerpt;

    SourceOverview(Lines lines, int[] heads, Excerpt excerpt) {
        this.lines = lines;
        this.heads = heads;
        this.excerpt = excerpt;
    }

    /** Returns what it holds, in words. */
    String fill(String question) {
        outline();
        boolean whole = IntStream.of(heads).allMatch(excerpt::has);
        int kept = excerpt.room() / 2;
        for (Sections.Section section : Sections.matching(lines, heads, question)) {
            if (section.chars() + 6 * (section.to() - section.from()) <= excerpt.room() - kept) {
                excerpt.add(IntStream.range(section.from(), section.to()), Excerpt.WHOLE);
            }
        }
        excerpt.add(IntStream.of(heads).flatMap(this::description), MAX_ENTRY_LENGTH);
        names();
        excerpt.add(lines.all().filter(this::isRemark), MAX_ENTRY_LENGTH);
        excerpt.add(lines.all().skip(Math.max(0, lines.size() - 3)), MAX_ENTRY_LENGTH);
        return whole ? "an outline and some other lines" : "a part of the outline";
    }

    /** The outer definitions come first. If even those are too many, they are taken evenly from the whole file. */
    private void outline() {
        int outer = IntStream.of(heads)
                .filter(line -> lines.indent(line) == 0)
                .map(line -> Math.min(lines.text(line).length(), MAX_ENTRY_LENGTH) + 7)
                .sum();
        int step = outer / excerpt.room() + 1;
        excerpt.add(
                IntStream.range(0, heads.length)
                        .boxed()
                        .sorted(Comparator.<Integer>comparingInt(n -> lines.indent(heads[n]))
                                .thenComparingInt(n -> n % step))
                        .mapToInt(n -> heads[n]),
                MAX_ENTRY_LENGTH);
    }

    /** The first line of a docstring, or of a section's prose. */
    private IntStream description(int head) {
        boolean prose = lines.text(head).startsWith("#");
        return IntStream.range(head + 1, Math.min(lines.size(), head + 8))
                .takeWhile(line -> Arrays.binarySearch(heads, line) < 0)
                .filter(line -> prose
                        ? !lines.isBlank(line)
                        : lines.text(line).stripLeading().startsWith("\"\"\"") && isRemark(line))
                .limit(1);
    }

    /** For each definition, the names and topics that first occur in it. */
    private void names() {
        Map<String, Integer> uses = new HashMap<>();
        lines.all()
                .forEach(line -> WORD.matcher(lines.text(line))
                        .results()
                        .forEach(word -> uses.merge(
                                bare(word), NAME.matcher(word.group()).find() ? MIN_USES : 1, Integer::sum)));
        lines.all().filter(excerpt::has).forEach(line -> wordsIn(line).forEach(uses::remove));
        for (int n = 0; n < heads.length; n++) {
            int[] hidden = IntStream.range(heads[n], n + 1 < heads.length ? heads[n + 1] : lines.size())
                    .filter(line -> !excerpt.has(line) && !lines.isBlank(line))
                    .toArray();
            List<String> names = IntStream.of(hidden)
                    .boxed()
                    .flatMap(this::wordsIn)
                    .filter(word -> uses.getOrDefault(word, 0) >= MIN_USES)
                    .distinct()
                    .limit(MAX_NAMES)
                    .toList();
            names.forEach(uses::remove);
            if (!names.isEmpty()) {
                int last = hidden[hidden.length - 1];
                excerpt.note(
                        last,
                        Gap.range(lines.number(hidden[0]), lines.number(last)) + " mention "
                                + String.join(", ", names));
            }
        }
    }

    private Stream<String> wordsIn(int line) {
        return WORD.matcher(lines.text(line)).results().map(SourceOverview::bare);
    }

    private static String bare(MatchResult word) {
        return word.group().replace("(", "");
    }

    private boolean isRemark(int line) {
        return REMARK.matcher(lines.text(line).stripLeading()).lookingAt();
    }
}
