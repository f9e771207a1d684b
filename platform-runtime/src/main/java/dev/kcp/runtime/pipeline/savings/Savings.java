package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.monitor.Bill;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.util.Collection;
import java.util.Locale;

/**
 * The bill of all requests, and the changes behind it, each counted once: in characters, and in tokens.
 *
 * @param netShare of all tool output that the client would have shown
 */
public record Savings(
        Bill bill,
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
    public static Savings of(Bill bill, Collection<UsageCounters.Counts> sessions, TokenReport tokens) {
        UsageCounters.Counts all = UsageCounters.sum(sessions);
        return new Savings(
                bill,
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

    public String describe(Plugins plugins, boolean isReplay) {
        if (results == 0 && removedChars == 0) {
            return (bill.requests() == 0 ? "" : BillText.describe(bill, isReplay) + "\n\n")
                    + "No tool result has passed through kcp yet. Use your agent for a while, or run: kcp doctor";
        }
        return String.join(
                "\n",
                BillText.describe(bill, isReplay),
                "",
                Text.count(results, "tool result") + " in " + Text.count(sessions, "session") + ", " + Text.number(cuts)
                        + " of them cut. Counted once, in characters:",
                row("Without kcp, the client would have shown", baselineChars, ""),
                row("Removed by cuts and folds", removedChars, ""),
                row("Added by kcp", addedChars, "context, and its tools' descriptions"),
                row("Read back", readBackChars, ""),
                row("Net saving", netSavedChars, ""),
                "",
                estimatedTokens.describe(plugins));
    }

    static double share(long part, long whole) {
        return whole <= 0 ? 0 : (double) part / whole;
    }

    static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }

    private static String row(String label, long chars, String remark) {
        return "  %-40s  %12s  %s".formatted(label, Text.number(chars), remark).stripTrailing();
    }
}
