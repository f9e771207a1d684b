package dev.kcp.plugins.outputfilter.repeat;

import static java.util.stream.Collectors.joining;

import dev.kcp.plugins.outputfilter.text.Gap;
import dev.kcp.plugins.outputfilter.text.LineClassifier;
import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An output against the one before it: what changed, what is gone, and the failures that persist. */
final class Comparison {
    private static final int MAX_PERSISTING = 40;
    private static final int MAX_HIDDEN_CHANGES = 10;
    private static final int MAX_GONE = 3;
    private static final int MAX_REMINDER_LENGTH = 240;
    private static final int AROUND_A_CHANGE = 2;

    private final Snapshot before;
    private final View now;
    private final boolean file;
    private final int[] twins;
    private final BitSet shown = new BitSet();

    /** Takes whether it is a file, whose lines are shown with their numbers. */
    Comparison(Snapshot before, View now, boolean file) {
        this.before = before;
        this.now = now;
        this.file = file;
        this.twins = Alignment.of(before.hashes.lines(), now.hashes.lines());
        choose();
    }

    /** Nothing if most of the output is new. */
    Optional<String> render() {
        if (changed().count() * 2 > twins.length) {
            return Optional.empty();
        }
        var text = new StringJoiner("\n");
        text.add("[kcp: " + heading() + ". The same call again, straight away, gives everything]");
        int next = 0;
        int from = 0;
        for (int line = 0; line <= twins.length; line++) {
            int twin = line < twins.length ? twins[line] : before.seen.length;
            List<String> gone =
                    twin > next ? gone(next, twin, line > 0 && twins[line - 1] == Alignment.NEW) : List.of();
            next = twin == Alignment.NEW ? next : twin + 1;
            if (line == twins.length || shown.get(line) || !gone.isEmpty()) {
                if (from < line) {
                    text.add(gapOrLines(from, line));
                }
                gone.forEach(text::add);
                from = line;
            }
            if (shown.get(line)) {
                text.add(quote(line));
                from = line + 1;
            }
        }
        return Optional.of(text.toString());
    }

    /** What to remember if the comparison is shown. */
    Snapshot run() {
        var seen = new String[twins.length];
        all().filter(line -> shown.get(line) || wasSeen(line)).forEach(line -> seen[line] = now.start(line));
        return new Snapshot(same() ? before.hashes : now.hashes, seen, before.since);
    }

    private void choose() {
        now.shown.stream().filter(line -> !wasSeen(line)).forEach(shown::set);
        // A few changes in what the filter hides are news all the same.
        int[] hidden = changed()
                .filter(line -> !now.shown.get(line) && !now.texts.get(line).isBlank())
                .toArray();
        if (hidden.length <= MAX_HIDDEN_CHANGES) {
            IntStream.of(hidden).forEach(shown::set);
        }
        int around = file ? AROUND_A_CHANGE : 1;
        for (int line : shown.stream().toArray()) {
            IntStream.rangeClosed(Math.max(0, line - around), line + around)
                    .filter(now.shown::get)
                    .forEach(shown::set);
        }
        if (!file) {
            var named = new HashSet<Long>();
            now.shown.stream()
                    .filter(line -> now.isError(line) && named.add(now.hashes.lines()[line]))
                    .limit(MAX_PERSISTING)
                    .forEach(shown::set);
            now.shown.stream()
                    .filter(line -> !now.texts.get(line).isBlank())
                    .max()
                    .ifPresent(shown::set);
        }
    }

    private boolean same() {
        return twins.length == before.seen.length && changed().findAny().isEmpty();
    }

    private String heading() {
        boolean same = same();
        if (file) {
            return same
                    ? "the file is the same as at its last Read in this context"
                    : "only what changed since this file's last Read in this context is shown, each line after its number";
        }
        String caveat = now.masked && now.hashes.exact() != before.hashes.exact() ? ", times and addresses aside" : "";
        return same
                ? "the output is the same as at this command's last run in this context" + caveat
                : "only what changed since this command's last run in this context is shown" + caveat
                        + ", and errors that persist";
    }

    private String quote(int line) {
        String whole = now.texts.get(line);
        return file ? line + 1 + ": " + whole : wasSeen(line) ? Terminal.clip(whole, MAX_REMINDER_LENGTH) : whole;
    }

    /** The note for some lines, or the lines themselves if they are no longer than it. */
    private String gapOrLines(int from, int to) {
        String note = gap(from, to);
        var text = new StringJoiner("\n");
        for (int line = from; line < to && text.length() <= note.length(); line++) {
            text.add(quote(line));
        }
        return text.length() <= note.length() ? text.toString() : note;
    }

    private String gap(int from, int to) {
        long changed = IntStream.range(from, to)
                .filter(line -> twins[line] == Alignment.NEW)
                .count();
        long errors = file
                ? 0
                : IntStream.range(from, to)
                        .filter(line -> !wasSeen(line) && now.isError(line))
                        .count();
        long unseen = IntStream.range(from, to)
                .filter(line -> !wasSeen(line) && !now.texts.get(line).isBlank())
                .count();
        String moved =
                file && changed == 0 && twins[from] != from ? ", where they began at line " + (twins[from] + 1) : "";
        return "[kcp: " + Gap.range(from + 1, to)
                + (changed == 0
                        ? " as before" + moved + (unseen == 0 ? "" : ", " + unseen + " of them never shown")
                        : " not shown, " + changed + " of them changed")
                + (errors == 0 ? "" : "; " + Gap.ERRORS + " and never shown: " + errors) + "]";
    }

    /** Where new lines took their place, only an error that is gone needs saying. */
    private List<String> gone(int from, int to, boolean replaced) {
        List<String> lines = Arrays.stream(before.seen, from, to)
                .flatMap(Stream::ofNullable)
                .map(Terminal::render)
                .filter(line ->
                        !line.isBlank() && (!replaced || (!file && LineClassifier.kindOf(line) == LineKind.ERROR)))
                .sorted(Comparator.comparing(line -> file || LineClassifier.kindOf(line) != LineKind.ERROR))
                .limit(replaced ? 1 : MAX_GONE)
                .toList();
        if (lines.isEmpty()) {
            return replaced ? List.of() : List.of("[kcp: " + (to - from) + " fewer here]");
        }
        return List.of("[kcp: gone from here"
                + (to - from > lines.size() ? ", " + (to - from) + " lines, among them" : "") + ": "
                + lines.stream().map(line -> Terminal.inNote(line, 120)).collect(joining(" ⏎ ")) + "]");
    }

    private boolean wasSeen(int line) {
        return twins[line] != Alignment.NEW && before.seen[twins[line]] != null;
    }

    private IntStream changed() {
        return all().filter(line -> twins[line] == Alignment.NEW);
    }

    private IntStream all() {
        return IntStream.range(0, twins.length);
    }
}
