package dev.kcp.plugins.outputfilter;

import dev.kcp.manifests.Manifest;
import dev.kcp.manifests.NoisePattern;
import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Predicate;

/** How an output departs from what its manifest expects, by the rules and in the words of kcp-commands. */
record Deviations(int rawLines, int maxLines, boolean overCap, List<NoisePattern> unmatched) {
    private static final int MIN_FOR_STALE = 10;

    /** Compares an output with its manifest. {@code cut} says whether kcp shortened it. */
    static Deviations of(Manifest.Filter rules, String output, boolean cut) {
        var unmatched = new LinkedHashSet<>(rules.noise());
        Lines lines = Lines.of(output, false);
        int raw = lines.total();
        int noise = 0;
        for (int line = 0; line < lines.size(); line++) {
            NoisePattern first = lines.isBlank(line) || lines.kind(line) == LineKind.ERROR
                    ? null
                    : rules.firstMatch(lines.text(line));
            unmatched.remove(first);
            raw -= lines.isBlank(line) ? 1 : 0;
            noise += first == null ? 0 : 1;
        }
        boolean overCap = cut && rules.maxLines() > 0 && raw - noise > rules.maxLines();
        return new Deviations(raw, rules.maxLines(), overCap, List.copyOf(unmatched));
    }

    /** The findings, worded for the log. {@code isNew} filters those that would come with most runs. */
    List<String> findings(Predicate<String> isNew) {
        var findings = new ArrayList<String>();
        if (overCap && rawLines > 1.5 * maxLines) {
            findings.add("truncation: raw_lines=" + rawLines + ", max_lines=" + maxLines);
        }
        for (NoisePattern pattern : unmatched) {
            if (rawLines >= MIN_FOR_STALE && isNew.test("stale " + pattern)) {
                findings.add("stale_pattern: \"" + pattern + "\" matched 0/" + rawLines + " lines");
            }
        }
        if (rawLines > 0 && rawLines < maxLines / 10.0 && isNew.test("oversized")) {
            findings.add("over_configured: max_lines=" + maxLines + " but only " + rawLines + " raw lines");
        }
        return findings;
    }
}
