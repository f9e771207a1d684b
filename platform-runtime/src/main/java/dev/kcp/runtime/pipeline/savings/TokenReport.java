package dev.kcp.runtime.pipeline.savings;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.text.Text;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Savings in estimated tokens, as {@code kcp stats} and {@code kcp replay} give them.
 *
 * @param wholeSessions how large the sessions whose transcripts could be read would have been without kcp
 * @param sessionShare the net saving of those sessions, as a share of that; null if there are none
 * @param unfiltered the commands without a filter of their own that still cost most
 */
public record TokenReport(
        long baseline,
        long removed,
        long added,
        long readBack,
        long netSaved,
        double netShare,
        long wholeSessions,
        @Nullable Double sessionShare,
        List<Part> byTool,
        List<Part> byCommand,
        List<Part> unfiltered) {
    /** The figures of one tool or command. */
    public record Part(String name, long results, long cuts, long baseline, long shown, long netSaved) {
        Part(String name, UsageCounters.Counts counts) {
            this(name, counts.results(), counts.cuts(), counts.baseline(), counts.shown(), counts.net());
        }
    }

    private static final int MAX_PARTS = 10;

    /** A command that showed fewer tokens in all is not worth a filter. */
    private static final int MIN_UNFILTERED_TOKENS = 1_000;

    private static final String COUNTED_ONCE = """
            Below, each token is counted once, and what folds freed is in "net saved".
            These are tool results alone, so their share is not that of all the tokens sent.

            """;

    public static TokenReport of(Collection<Usage> usages, WholeSessions whole) {
        UsageCounters.Counts all = Usage.sum(usages);
        List<Usage> commands = usages.stream().filter(Usage::isCommand).toList();
        return new TokenReport(
                all.baseline(),
                all.baseline() - all.shown(),
                all.added(),
                all.readBack(),
                all.net(),
                Savings.share(all.net(), all.baseline()),
                whole.size(),
                whole.share(),
                parts(usages.stream(), Usage::toolName, part -> Math.max(part.baseline(), -part.netSaved())),
                parts(commands.stream(), Usage::commandName, Part::baseline),
                parts(
                        commands.stream().filter(usage -> !usage.command().hasFilter()),
                        Usage::commandName,
                        Part::shown));
    }

    /** Takes the running plugins, which may say how to write a filter. */
    public String describe(Plugins plugins) {
        var text = new StringJoiner("\n\n");
        table("Tokens by tool", byTool).ifPresent(table -> text.add(COUNTED_ONCE + table));
        table("Tokens by command", byCommand).ifPresent(text::add);
        table(
                        "Costliest without a filter",
                        unfiltered.stream()
                                .filter(part -> part.shown() >= MIN_UNFILTERED_TOKENS)
                                .toList())
                .ifPresent(table -> text.add((table + "\n" + plugins.filterAdvice()).stripTrailing()));
        return text.toString();
    }

    private static List<Part> parts(Stream<Usage> usages, Function<Usage, String> name, ToLongFunction<Part> cost) {
        return Usage.sumBy(usages, name).entrySet().stream()
                .map(one -> new Part(one.getKey(), one.getValue()))
                .filter(part -> cost.applyAsLong(part) > 0)
                .sorted(Comparator.comparingLong(cost).reversed())
                .limit(MAX_PARTS)
                .toList();
    }

    private static Optional<String> table(String heading, List<Part> parts) {
        int width = parts.stream().mapToInt(part -> part.name().length() + 2).reduce(28, Math::max);
        String row = "%-" + width + "s %8s %8s %12s %12s";
        return parts.isEmpty()
                ? Optional.empty()
                : Optional.of(parts.stream()
                        .map(part -> row.formatted(
                                "  " + part.name(),
                                Text.number(part.results()),
                                Text.number(part.cuts()),
                                Text.number(part.baseline()),
                                Text.number(part.netSaved())))
                        .collect(joining(
                                "\n",
                                row.formatted(heading, "results", "cut", "without kcp", "net saved") + "\n",
                                "")));
    }
}
