package dev.kcp.plugins.contextbudget;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.text.Text;
import java.util.List;
import java.util.stream.Stream;

/** What the model is told as its context fills. */
final class Alert {
    private static final List<Integer> LEVELS = List.of(90, 80, 70, 60, 40);
    private static final int MAX_NAMED = 3;

    private Alert() {}

    /** The highest level that is reached; 0 below the first. */
    static int levelAt(int percent) {
        for (int level : LEVELS) {
            if (percent >= level) {
                return level;
            }
        }
        return 0;
    }

    static String text(int level, Status status) {
        List<Status.Rated> stale =
                status.toDrop().stream().filter(Status.Rated::stale).toList();
        List<String> details = switch (level) {
            case 60 -> List.of(named("Largest", status.largest()));
            case 70 -> List.of(stale.isEmpty() ? summed("Least relevant", status.toDrop()) : summed("Stale", stale));
            case 80 -> List.of(named("Worth keeping", status.toKeep()), summed("Could be dropped", status.toDrop()));
            case 90 -> List.of(named("Largest", status.largest()), named("Worth keeping", status.toKeep()));
            default -> List.of();
        };
        return Stream.concat(Stream.of("[kcp context: " + totals(status) + "]"), details.stream())
                .filter(line -> !line.isEmpty())
                .collect(joining("\n"));
    }

    static String totals(Status status) {
        return "%s%% used, %s%s of %s tokens; %s remain. %s took about %s."
                .formatted(
                        status.percent(),
                        status.measured() ? "" : "an estimated ",
                        Text.number(status.usedTokens()),
                        Text.number(status.windowTokens()),
                        Text.number(status.remainingTokens()),
                        Text.count(status.toolCalls(), "tool call"),
                        Text.number(status.toolTokens()));
    }

    static String tokens(List<Status.Rated> sources) {
        return Text.count(sources.stream().mapToLong(Status.Rated::tokens).sum(), "token");
    }

    private static String summed(String heading, List<Status.Rated> sources) {
        return named(heading + ", " + tokens(sources) + " in " + Text.count(sources.size(), "source"), sources);
    }

    private static String named(String heading, List<Status.Rated> sources) {
        return sources.isEmpty()
                ? ""
                : sources.stream()
                        .limit(MAX_NAMED)
                        .map(source -> source.name() + " (" + Text.number(source.tokens())
                                + (source.stale() ? ", unused for " + source.idleMinutes() + " min)" : ")"))
                        .collect(joining("; ", heading + ": ", ""));
    }
}
