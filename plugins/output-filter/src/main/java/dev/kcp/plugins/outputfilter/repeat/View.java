package dev.kcp.plugins.outputfilter.repeat;

import dev.kcp.plugins.outputfilter.policy.FilterInput;
import dev.kcp.plugins.outputfilter.text.LineClassifier;
import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Terminal;
import dev.kcp.plugins.outputfilter.text.Timestamps;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** The lines of an output, and which of them the earlier stages would show. */
final class View {
    private static final int REMEMBERED = 120;

    final List<String> texts;
    final LineHashes hashes;
    final BitSet shown = new BitSet();
    final boolean failed;

    /** Whether lines that differ only in times and addresses count as the same. */
    final boolean masked;

    private View(String original, boolean failed, boolean masked) {
        this.masked = masked;
        this.failed = failed;
        texts = Lines.split(original);
        hashes = new LineHashes(original, masked);
    }

    /** Nothing if a stage has reworded a line: the original may then hold what is not to be shown. */
    static Optional<View> of(FilterInput input) {
        // In a file, and in what was asked for by name, a time is content.
        boolean masked = input.isShell() && !input.sources().askedFor();
        var view = new View(input.output().original(), input.failed(), masked);
        if (input.isUntouched()) {
            view.shown.set(0, view.texts.size());
            return Optional.of(view);
        }
        view.texts.replaceAll(line -> Terminal.clip(Terminal.render(line)));
        int next = 0;
        for (String line : input.text().split("\n", -1)) {
            if (line.isBlank() || line.startsWith("[kcp: ")) {
                continue;
            }
            // The general filter leaves out the job, step and time of a CI log.
            while (next < view.texts.size()
                    && !view.texts.get(next).equals(line)
                    && !Timestamps.strip(view.texts.get(next)).equals(line)) {
                next++;
            }
            if (next == view.texts.size()) {
                return Optional.empty();
            }
            view.shown.set(next++);
        }
        return input.text().contains("[kcp: ") ? Optional.of(view) : Optional.empty();
    }

    boolean isError(int line) {
        return LineClassifier.kindOf(Terminal.clip(Terminal.render(texts.get(line))), failed) == LineKind.ERROR;
    }

    /** What to remember if it is shown as it is. */
    Snapshot run(Instant now) {
        var seen = new String[texts.size()];
        shown.stream().forEach(line -> seen[line] = start(line));
        return new Snapshot(hashes, seen, now);
    }

    String start(int line) {
        String text = masked ? Timestamps.strip(texts.get(line)) : texts.get(line);
        return text.substring(0, Math.min(text.length(), REMEMBERED));
    }
}
