package dev.kcp.plugins.outputfilter.records;

import dev.kcp.manifests.Manifest;
import dev.kcp.plugins.outputfilter.policy.FilterInput;
import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Shortens a success at the level {@code safe}: known noise goes, and records go only where the client would cut anyway. */
public final class SuccessFilter {
    private SuccessFilter() {}

    /** The shorter text, or nothing if the output should stay as it is. */
    public static Optional<String> cut(FilterInput input, Supplier<Lines> parsed) {
        if (!input.isProgramOutput()) {
            return Optional.empty();
        }
        // In the parsed lines the notes of an earlier stage or of an abridgement are gaps, but here they must stay
        // rows.
        Rows read = Rows.of(
                input.output(),
                input.isUntouched() && !input.isAbridged() ? parsed.get() : Lines.of(input.text(), false));
        Rows quiet = input.rules().map(rules -> withoutNoise(read, rules)).orElse(read);
        long noise = input.rules().isEmpty() ? 0 : countFilled(read) - countFilled(quiet);
        String closing = noise == 0
                ? ""
                : "\n[kcp: %s%d %s of %s noise not shown]"
                        .formatted(
                                read.all().stream().anyMatch(row -> row.type() == Row.Type.GAP) ? "at least " : "",
                                noise,
                                noise == 1 ? "line" : "lines",
                                input.match().orElseThrow().key());
        Rows rows = RunFolder.fold(quiet);
        int budget = input.answerRoom() - closing.length();
        boolean overflows = input.clientCuts() && Rows.size(rows.all()) > budget;
        if (!overflows && !input.clientCuts() && rows.all().size() == read.all().size()) {
            return Optional.empty();
        }
        String shown = (overflows ? RecordSelector.select(rows, budget) : Rows.join(rows.all())) + closing;
        return Optional.of(shown)
                .filter(text -> !text.isBlank()
                        && text.length() + 1 < input.text().length()
                        && text.length() + 2 * FilterInput.FOOTER
                                < input.output().original().length());
    }

    /** Puts back the middle of the long lines that {@link Lines} has clipped, since in an answer they are data. */
    public static String withWholeLines(String folded, String source) {
        if (!folded.contains(" characters not shown] ")) {
            return folded;
        }
        var whole = new HashMap<String, Queue<String>>();
        for (String raw : source.split("\n", -1)) {
            String line = Terminal.render(raw);
            String clipped = Terminal.clip(line);
            if (!clipped.equals(line)) {
                whole.computeIfAbsent(clipped, _ -> new ArrayDeque<>()).add(line);
            }
        }
        var text = new StringJoiner("\n");
        for (String line : folded.split("\n", -1)) {
            text.add(Optional.ofNullable(whole.get(line)).map(Queue::poll).orElse(line));
        }
        return text.toString();
    }

    private static long countFilled(Rows rows) {
        return rows.all().stream().filter(row -> !row.text().isBlank()).count();
    }

    /** An error is never noise, and the last line stays if nothing else would. */
    private static Rows withoutNoise(Rows rows, Manifest.Filter rules) {
        var kept = new ArrayList<Row>();
        boolean afterNoise = false;
        for (Row row : rows.all()) {
            if (row.text().isBlank()) {
                // The blank lines that parted the noise would pile up.
                if (!afterNoise || (!kept.isEmpty() && !kept.getLast().text().isBlank())) {
                    kept.add(row);
                }
                continue;
            }
            afterNoise = row.type() == Row.Type.LINE && row.kind() != LineKind.ERROR && rules.isNoise(row.text());
            if (!afterNoise) {
                kept.add(row);
            }
        }
        if (kept.stream().allMatch(row -> row.text().isBlank())) {
            List<Row> last = rows.all().reversed().stream()
                    .filter(Row::hasWords)
                    .limit(1)
                    .toList();
            kept.addAll(last);
        }
        return new Rows(kept, rows.numbered());
    }
}
