package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.monitor.Bill;
import dev.kcp.api.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A bill as {@code kcp stats} and {@code kcp replay} print it. */
final class BillText {
    private static final int MAX_TOOLS = 5;
    private static final int LABEL_WIDTH = 40;
    private static final String ROW = "%-" + (LABEL_WIDTH + 2) + "s %15s %10s %9s";

    private BillText() {}

    static String describe(Bill bill, boolean isReplay) {
        if (bill.requests() == 0) {
            return "No transcript gave the size of a request, so the shares of tokens sent and of cost are not known.";
        }
        Bill.Saved saved = bill.saved();
        Bill.Rest rest = bill.rest();
        var lines = new ArrayList<>(List.of(
                headline(saved.net(), isReplay ? "kcp would have " : "kcp "),
                "That is over " + Text.count(bill.requests(), "request") + " and " + Text.count(bill.folds(), "fold")
                        + ", with the prompt cache priced in. Shares are of the total without kcp.",
                "",
                heading("What was saved"),
                row("Cuts", saved.cuts()),
                row("Folds", saved.folds()),
                row("Cache rewritten after folds", saved.rewrites()),
                isReplay
                        ? ROW.formatted("  Deferred tools", "not replayed", "", "")
                                .stripTrailing()
                        : row("Deferred tools", saved.deferral()),
                row("Added by kcp", saved.added()),
                row("Read back", saved.readBack()),
                row("Net", saved.net()),
                "",
                heading("Where the rest goes"),
                row("Starting prompt", rest.startingPrompt()),
                row("Prompts, answers, calls and thinking", rest.conversation())));
        List<Map.Entry<String, Bill.Amount>> results =
                List.copyOf(rest.results().entrySet());
        results.stream()
                .limit(MAX_TOOLS)
                .forEach(tool -> lines.add(row(label(tool.getKey(), isReplay), tool.getValue())));
        results.stream()
                .skip(MAX_TOOLS)
                .map(Map.Entry::getValue)
                .reduce(BillText::sum)
                .ifPresent(others -> lines.add(row("Results of other tools", others)));
        lines.add(row("Cache misses", rest.cacheMisses()));
        lines.add(row("Cache rewritten after folds", rest.rewrites()));
        lines.add(row("The model's output", rest.output()));
        return String.join("\n", lines);
    }

    /** The names of one MCP server's tools differ only at the end. So a bare {@code kcp_show} in a replay is not a recorded call. */
    private static String label(String tool, boolean isReplay) {
        return isReplay && tool.equals("kcp_show")
                ? "Simulated read-backs"
                : "Results of " + tool.replaceFirst("^[a-z]+__(.+?)__(.+)$", "$2 ($1)");
    }

    private static String headline(Bill.Amount net, String subject) {
        String tokens = Savings.percent(Math.abs(net.tokenShare()));
        String cost = Savings.percent(Math.abs(net.costShare()));
        boolean sameVerb = (net.tokens() < 0) == (net.cost() < 0);
        return subject
                + (net.tokens() < 0 ? "added " + tokens + " to" : "saved " + tokens + " of")
                + " the tokens sent"
                + (sameVerb ? " and " : net.cost() < 0 ? ", but added " : ", but saved ")
                + cost
                + (net.cost() < 0 ? " to" : " of")
                + " the cost.";
    }

    private static String heading(String title) {
        return ROW.formatted(title, "tokens sent", "of tokens", "of cost");
    }

    private static String row(String label, Bill.Amount amount) {
        boolean isCostOnly = amount.tokens() == 0 && amount.cost() != 0;
        return ROW.formatted(
                "  " + Text.oneLine(label, LABEL_WIDTH),
                isCostOnly ? "" : Text.number(amount.tokens()),
                isCostOnly ? "" : Savings.percent(amount.tokenShare()),
                Savings.percent(amount.costShare()));
    }

    private static Bill.Amount sum(Bill.Amount one, Bill.Amount other) {
        return new Bill.Amount(
                one.tokens() + other.tokens(),
                one.cost() + other.cost(),
                one.tokenShare() + other.tokenShare(),
                one.costShare() + other.costShare());
    }
}
