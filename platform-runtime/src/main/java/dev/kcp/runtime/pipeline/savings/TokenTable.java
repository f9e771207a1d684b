package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.monitor.Balance;
import dev.kcp.api.monitor.Bill;
import dev.kcp.api.service.CommandCatalog;
import dev.kcp.runtime.store.sqlite.Migrations;
import dev.kcp.runtime.store.sqlite.Sqlite;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The counted tokens since a given day. The database adds them up, since a long history has too many rows to hold.
 *
 * @param after the last day that is left out, in days since the epoch
 */
record TokenTable(Sqlite archive, long after) {
    private static final String SUMS = Migrations.resource("tokens-sum.sql").orElseThrow();
    private static final String SESSIONS =
            Migrations.resource("tokens-sessions.sql").orElseThrow();

    TokenReport report() {
        return TokenReport.of(usages(), wholeSessions());
    }

    Balance balance(Bill bill) {
        List<Usage> usages = usages();
        return new Balance(
                tally("", Usage.sum(usages)),
                wholeSessions().share(),
                archive.select(
                        SUMS.formatted("day"),
                        row -> tally(LocalDate.ofEpochDay(row.number("day")).toString(), UsageCounters.Counts.of(row)),
                        after),
                tallies(usages.stream(), Usage::toolName),
                tallies(usages.stream().filter(Usage::isCommand), Usage::commandName),
                bill);
    }

    /** The usages by tool and command, with all sessions added up. */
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
        return Usage.sumBy(usages, name).entrySet().stream()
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
