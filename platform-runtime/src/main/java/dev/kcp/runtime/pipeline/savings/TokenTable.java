package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.monitor.Balance;
import dev.kcp.api.service.CommandCatalog;
import dev.kcp.runtime.store.sqlite.Migrations;
import dev.kcp.runtime.store.sqlite.Sqlite;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The counted tokens of the days after one. The database adds them up, since a long history has too many rows to hold.
 *
 * @param after in days since the epoch
 */
record TokenTable(Sqlite archive, long after) {
    private static final String SUMS = Migrations.resource("tokens-sum.sql").orElseThrow();
    private static final String SESSIONS =
            Migrations.resource("tokens-sessions.sql").orElseThrow();

    TokenReport report() {
        return TokenReport.of(usages(), wholeSessions());
    }

    Balance balance() {
        List<Usage> usages = usages();
        return new Balance(
                tally("", UsageCounters.sum(usages.stream().map(Usage::tokens).toList())),
                wholeSessions().share(),
                archive.select(
                        SUMS.formatted("day"),
                        row -> tally(LocalDate.ofEpochDay(row.number("day")).toString(), UsageCounters.Counts.of(row)),
                        after),
                tallies(usages.stream(), Usage::toolName),
                tallies(
                        usages.stream().filter(Usage::isCommand),
                        usage -> usage.command().name()));
    }

    /** Those of all sessions together. */
    private List<Usage> usages() {
        return archive.select(
                SUMS.formatted("tool, command, has_filter"),
                row -> new Usage(
                        "",
                        row.text("tool"),
                        new CommandCatalog.Entry(row.text("command"), row.number("has_filter") == 1),
                        UsageCounters.Counts.of(row)),
                after);
    }

    private WholeSessions wholeSessions() {
        return archive.select(SESSIONS, row -> new WholeSessions(row.number("size"), row.number("net")), after)
                .getFirst();
    }

    private static List<Balance.Tally> tallies(Stream<Usage> usages, Function<Usage, String> name) {
        Map<String, UsageCounters.Counts> sums =
                usages.collect(Collectors.toMap(name, Usage::tokens, UsageCounters.Counts::plus, TreeMap::new));
        return sums.entrySet().stream()
                .map(sum -> tally(sum.getKey(), sum.getValue()))
                .toList();
    }

    private static Balance.Tally tally(String name, UsageCounters.Counts counts) {
        return new Balance.Tally(
                name,
                counts.results(),
                counts.cuts(),
                counts.baseline(),
                counts.baseline() - counts.shown(),
                counts.added(),
                counts.readBack(),
                counts.net());
    }
}
