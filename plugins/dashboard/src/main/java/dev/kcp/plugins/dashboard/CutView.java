package dev.kcp.plugins.dashboard;

import dev.kcp.api.PluginContext;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.monitor.Monitor.ShownLine;
import dev.kcp.api.tool.BadInputException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lists the cuts, and sets a cut or a fold beside its original. */
record CutView(PluginContext context) {
    private static final int PAGE_SIZE = 50;

    /** How many lines are sent at once from each end of a long run of dropped lines. */
    private static final int CONTEXT_LINES = 3;

    private static final int LINES_PER_REQUEST = 500;

    private static final int MAX_OTHERS = 10;

    record Line(int number, String text, boolean kept) {}

    /** Lines of the original, and what the model got for them. Those between the head and the tail come on request. */
    record Row(boolean same, List<Line> head, List<Line> tail, List<ShownLine> shown) {}

    /**
     * A cut beside its original.
     *
     * @param others cuts of this original with another text, the latest first
     * @param kept how many of its lines were shown, in whole or in part
     */
    record Comparison(
            TextView.Heading heading,
            Monitor.Cut cut,
            List<Monitor.Cut> others,
            boolean isFold,
            boolean hasSources,
            int lines,
            int kept,
            List<Row> rows) {}

    Page<Monitor.Cut> list(int page) {
        return Page.of(context.monitor().cuts((page - 1) * PAGE_SIZE, PAGE_SIZE + 1), PAGE_SIZE);
    }

    Comparison compare(Request request) {
        String id = request.requiredId();
        var heading = TextView.Heading.of(new TextView(context).document(id));
        List<Monitor.Cut> all = context.monitor().cutsOf(id);
        Monitor.Cut cut = choose(all, request);
        Monitor.Replacement replacement = replacement(cut);
        Map<Integer, String> kept = keptOf(replacement);
        Monitor.Excerpt original = linesBeside(id, replacement.lines());
        int total = original.total();
        List<Hunk> hunks = Hunk.layOut(replacement.lines(), total);
        List<Row> rows = hunks.stream()
                .map(hunk -> new Row(
                        hunk.same(),
                        lines(head(hunk), original, kept),
                        lines(tail(hunk), original, kept),
                        hunk.shown().stream().map(CutView::readable).toList()))
                .toList();
        return new Comparison(
                heading,
                cut,
                others(all, replacement),
                replacement.isFold(),
                replacement.hasSources(),
                total,
                kept.size(),
                rows);
    }

    /** The length of an original is known only once it is read. It is read again only if a long run at its end was dropped. */
    private Monitor.Excerpt linesBeside(String id, List<ShownLine> shown) {
        int last = shown.stream().mapToInt(ShownLine::source).max().orElse(0);
        Monitor.Excerpt first = excerpt(id, wanted(shown, last + 3 * CONTEXT_LINES)::get);
        BitSet wanted = wanted(shown, first.total());
        Map<Integer, String> read = first.texts();
        return wanted.stream().allMatch(read::containsKey) ? first : excerpt(id, wanted::get);
    }

    private static BitSet wanted(List<ShownLine> shown, int total) {
        var wanted = new BitSet();
        Hunk.layOut(shown, total)
                .forEach(hunk -> IntStream.concat(head(hunk), tail(hunk)).forEach(wanted::set));
        return wanted;
    }

    /** The latest cut with each text but this one's. */
    private List<Monitor.Cut> others(List<Monitor.Cut> all, Monitor.Replacement own) {
        var seen = new HashSet<>(List.of(textOf(own)));
        return all.stream()
                .filter(cut -> context.monitor()
                        .replacement(cut)
                        .map(CutView::textOf)
                        .filter(seen::add)
                        .isPresent())
                .limit(MAX_OTHERS)
                .toList();
    }

    private static List<String> textOf(Monitor.Replacement replacement) {
        return replacement.lines().stream().map(ShownLine::text).toList();
    }

    /** Returns the next batch of the original's lines. */
    List<Line> lines(Request request) {
        String id = request.requiredId();
        Map<Integer, String> kept = keptOf(replacement(choose(context.monitor().cutsOf(id), request)));
        Monitor.Excerpt original =
                excerpt(id, number -> number >= request.at() && number - request.at() < LINES_PER_REQUEST);
        return lines(original.texts().keySet().stream().mapToInt(Integer::intValue), original, kept);
    }

    /** A result in a session knows no number, but its closing line gives the length of what was shown. */
    private static Monitor.Cut choose(List<Monitor.Cut> all, Request request) {
        return all.stream()
                .filter(cut -> request.number() == 0 || cut.number() == request.number())
                .filter(cut -> request.chars() == 0 || cut.shownChars() == 0 || cut.shownChars() == request.chars())
                .min(Comparator.comparing(cut -> !cut.sessionId().equals(request.session())))
                .orElseThrow(() -> notRecorded(request.requiredId()));
    }

    private Monitor.Replacement replacement(Monitor.Cut cut) {
        return context.monitor().replacement(cut).orElseThrow(() -> notRecorded(cut.id()));
    }

    private Monitor.Excerpt excerpt(String id, IntPredicate wanted) {
        return context.monitor().excerpt(id, wanted).orElseThrow(() -> notRecorded(id));
    }

    private static BadInputException notRecorded(String id) {
        return new BadInputException(
                "kcp has no record of what was shown in place of this text; 'kcp show " + id + "' prints it");
    }

    private static Map<Integer, String> keptOf(Monitor.Replacement replacement) {
        return replacement.lines().stream()
                .filter(line -> line.source() > 0)
                .collect(Collectors.toMap(ShownLine::source, ShownLine::text, (first, _) -> first));
    }

    private static IntStream head(Hunk hunk) {
        return IntStream.range(hunk.from(), isFolded(hunk) ? hunk.from() + CONTEXT_LINES : hunk.to());
    }

    private static IntStream tail(Hunk hunk) {
        return IntStream.range(isFolded(hunk) ? hunk.to() - CONTEXT_LINES : hunk.to(), hunk.to());
    }

    private static boolean isFolded(Hunk hunk) {
        return !hunk.same() && hunk.to() - hunk.from() > 3 * CONTEXT_LINES;
    }

    private static List<Line> lines(IntStream numbers, Monitor.Excerpt original, Map<Integer, String> kept) {
        return numbers.mapToObj(number -> new Line(
                        number,
                        Lines.readable(original.texts().getOrDefault(number, ""), kept.getOrDefault(number, "")),
                        kept.containsKey(number)))
                .toList();
    }

    private static ShownLine readable(ShownLine line) {
        return new ShownLine(Lines.readable(line.text(), ""), line.source(), line.isPart(), line.isMasked());
    }
}
