package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.text.Text;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.util.Collection;
import java.util.Locale;

/** Savings in characters, and in tokens. {@code netShare} is of all tool output that the client would have shown. */
public record Savings(
        long sessions,
        long results,
        long cuts,
        long baselineChars,
        long cutBaselineChars,
        long removedChars,
        long addedChars,
        long readBackChars,
        long netSavedChars,
        double netShare,
        TokenReport estimatedTokens) {

    /** Takes each session's counts in characters. */
    public static Savings of(Collection<UsageCounters.Counts> sessions, TokenReport tokens) {
        UsageCounters.Counts all = UsageCounters.sum(sessions);
        return new Savings(
                sessions.stream().filter(counts -> counts.results() > 0).count(),
                all.results(),
                all.cuts(),
                all.baseline(),
                all.cutBaseline(),
                all.baseline() - all.shown(),
                all.added(),
                all.readBack(),
                all.net(),
                share(all.net(), all.baseline()),
                tokens);
    }

    public String describe(Plugins plugins) {
        return String.join(
                "\n",
                Text.count(results, "tool result") + " in " + Text.count(sessions, "session") + ", " + Text.number(cuts)
                        + " of them cut. In characters:",
                row("Without kcp, the client would have shown", baselineChars, ""),
                row(
                        "Removed by cuts",
                        removedChars,
                        percent(share(removedChars, cutBaselineChars)) + " of the results that were cut"),
                row("Added by kcp", addedChars, "context, and its tools' descriptions"),
                row("Read back", readBackChars, ""),
                row("Net saving", netSavedChars, percent(netShare) + " of all tool output"),
                "",
                estimatedTokens.describe(plugins));
    }

    static double share(long part, long whole) {
        return whole == 0 ? 0 : (double) part / whole;
    }

    static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    private static String row(String label, long chars, String remark) {
        return "  %-40s  %12s  %s".formatted(label, Text.number(chars), remark).stripTrailing();
    }
}
