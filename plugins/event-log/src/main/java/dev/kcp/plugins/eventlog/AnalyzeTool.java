package dev.kcp.plugins.eventlog;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.PluginContext;
import dev.kcp.api.job.Job;
import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.View;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** {@code kcp analyze}: ranks manifests by the trouble that the agent has with their commands. */
record AnalyzeTool(PluginContext context, Database database, Job.Task catchUp) {
    record Arguments(
            @Arg(value = "Only the last so many days", defaultValue = "30", min = 1, max = 36_500, obvious = true)
            int sinceDays,

            @Arg(value = "Leave out manifests with fewer calls", defaultValue = "5", obvious = true)
            int minCalls,

            @Arg(value = "The most manifests", defaultValue = "20", min = 1, max = 1_000, obvious = true)
            int top,

            @Arg(value = "Count each version of a manifest apart", obvious = true)
            boolean byVersion) {}

    /** The command line has kept kcp-memory's shorter name for the days. */
    record CommandArguments(
            @Arg(value = "Only the last so many days", defaultValue = "30", min = 1, max = 36_500, obvious = true)
            int since,

            @Arg(value = "Leave out manifests with fewer calls", defaultValue = "5", obvious = true)
            int minCalls,

            @Arg(value = "The most manifests", defaultValue = "20", min = 1, max = 1_000, obvious = true)
            int top,

            @Arg(value = "Count each version of a manifest apart", obvious = true)
            boolean byVersion) {}

    /** {@code score} is from 0 to 1; higher is worse. {@code version} is null unless versions count apart. */
    record Row(
            String key,
            @Nullable String version,
            long calls,
            long retries,
            long helpLookups,
            long errors,
            double score) {}

    private static final String DESCRIPTION =
            "Ranks command manifests by retries, help look-ups and errors, the worst first.";
    private static final Duration RETRY_WITHIN = Duration.ofSeconds(90);

    /** A call is retried if the session's next with that manifest follows soon, unless it is known to have succeeded. */
    private static final String RANK = """
            WITH runs AS (
                SELECT *, lead(time) OVER (PARTITION BY session_id, manifest_key, help ORDER BY time) - time AS gap
                FROM event_log_runs WHERE time >= ?1),
            counts AS (
                SELECT manifest_key, iif(?2, manifest_version, '') AS version, count(*) AS calls, sum(help) AS helps,
                    sum(NOT help AND failed IS NOT 0 AND coalesce(gap <= ?3, 0)) AS retries, sum(NOT help AND failed IS 1) AS errors
                FROM runs GROUP BY 1, 2 HAVING calls >= ?4 AND max(known))
            SELECT *, (0.4 * retries + 0.4 * helps + 0.2 * errors) / calls AS score
            FROM counts ORDER BY score DESC, calls DESC, manifest_key, version LIMIT ?5""";

    List<Tool<?>> tools() {
        return List.of(
                Tool.of(DESCRIPTION, Arguments.class, this::rank)
                        .mcp("kcp_memory_analyze")
                        .readOnly(),
                Tool.of(
                                DESCRIPTION,
                                CommandArguments.class,
                                (given, caller) -> rank(
                                        new Arguments(given.since(), given.minCalls(), given.top(), given.byVersion()),
                                        caller))
                        .cli("analyze"));
    }

    private Reply rank(Arguments given, Caller caller) throws Exception {
        catchUp.run(caller.progress());
        List<Row> rows = database.query(
                RANK,
                row -> new Row(
                        row.text("manifest_key"),
                        given.byVersion() ? row.text("version") : null,
                        row.number("calls"),
                        row.number("retries"),
                        row.number("helps"),
                        row.number("errors"),
                        Math.round(row.real("score") * 1_000) / 1_000.0),
                context.clock()
                        .instant()
                        .minus(Duration.ofDays(given.sinceDays()))
                        .toEpochMilli(),
                given.byVersion(),
                RETRY_WITHIN.toMillis(),
                given.minCalls(),
                given.top());
        if (rows.isEmpty()) {
            return new Reply(
                    "No manifest has had " + Text.count(given.minCalls(), "call") + " in the last "
                            + (given.sinceDays() == 1 ? "day" : Text.count(given.sinceDays(), "day")) + ".",
                    rows);
        }
        var text = new StringJoiner("\n")
                .add("%-32s %6s %8s %5s %7s %6s".formatted("manifest", "calls", "retries", "help", "errors", "score"));
        rows.forEach(row -> text.add(String.format(
                Locale.ROOT,
                "%-32s %6d %8d %5d %7d %6.2f",
                row.key() + (row.version() == null ? "" : " " + row.version()),
                row.calls(),
                row.retries(),
                row.helpLookups(),
                row.errors(),
                row.score())));
        String legend = "A higher score means more trouble. To read one: kcp manifest show KEY";
        return new Reply(text.add(legend).toString(), rows).shownAs(table(rows), new View.Note(legend));
    }

    private static View table(List<Row> rows) {
        return new View.Table(
                List.of(
                        new View.Column("MANIFEST", View.Kind.ID),
                        new View.Column("VERSION", View.Kind.DETAIL),
                        new View.Column("CALLS", View.Kind.NUMBER),
                        new View.Column("RETRIES", View.Kind.NUMBER),
                        new View.Column("HELP LOOK-UPS", View.Kind.NUMBER),
                        new View.Column("ERRORS", View.Kind.NUMBER),
                        new View.Column("SCORE (0-1)", View.Kind.NUMBER)),
                rows.stream()
                        .map(row -> List.of(
                                row.key(),
                                requireNonNullElse(row.version(), ""),
                                Text.number(row.calls()),
                                Text.number(row.retries()),
                                Text.number(row.helpLookups()),
                                Text.number(row.errors()),
                                String.format(Locale.ROOT, "%.2f", row.score())))
                        .toList());
    }
}
