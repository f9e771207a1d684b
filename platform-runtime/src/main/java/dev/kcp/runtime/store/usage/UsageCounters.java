package dev.kcp.runtime.store.usage;

import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Counts, in characters, what kcp took out of the model's context and what it put in. Hooks only touch memory. */
public final class UsageCounters {
    /**
     * Some counts.
     *
     * @param results tool results that passed through
     * @param cuts those of them that kcp changed
     * @param baseline what the client would have shown of all results without kcp
     * @param cutBaseline the part of that which belongs to the changed ones
     * @param shown what the model got of all results, less what folds took out later
     * @param added context that hooks added, and the MCP server's own descriptions
     * @param readBack what the model fetched again of a cut or a fold
     */
    public record Counts(
            long results, long cuts, long baseline, long cutBaseline, long shown, long added, long readBack) {
        public static final Counts ZERO = new Counts(0, 0, 0, 0, 0, 0, 0);

        public static Counts result(boolean cut, long baseline, long shown) {
            return new Counts(1, cut ? 1 : 0, baseline, cut ? baseline : 0, shown, 0, 0);
        }

        /** From the columns of those names. */
        public static Counts of(SqlSession.Columns row) {
            return new Counts(
                    row.number("results"),
                    row.number("cuts"),
                    row.number("baseline"),
                    row.number("cut_baseline"),
                    row.number("shown"),
                    row.number("added"),
                    row.number("read_back"));
        }

        /** What was removed, less what was added and read back. */
        public long net() {
            return baseline - shown - added - readBack;
        }

        public Counts plus(Counts more) {
            return new Counts(
                    results + more.results,
                    cuts + more.cuts,
                    baseline + more.baseline,
                    cutBaseline + more.cutBaseline,
                    shown + more.shown,
                    added + more.added,
                    readBack + more.readBack);
        }
    }

    private record Key(long day, String sessionId, String tool) {}

    private record StageDay(long day, StageFigures.Key stage) {}

    private final Sqlite database;
    private final InstantSource clock;
    private final PendingSums<Key, Counts> unwritten = new PendingSums<>(
            Counts::plus,
            "ledger-add.sql",
            (key, counts) -> List.of(
                    key.sessionId(),
                    key.day(),
                    key.tool(),
                    counts.results(),
                    counts.cuts(),
                    counts.baseline(),
                    counts.cutBaseline(),
                    counts.shown(),
                    counts.added(),
                    counts.readBack()));
    private final PendingSums<StageDay, StageFigures> unwrittenStages = new PendingSums<>(
            StageFigures::plus,
            "stages-add.sql",
            (key, figures) -> List.of(
                    key.day(),
                    key.stage().event(),
                    key.stage().plugin(),
                    key.stage().stage(),
                    figures.calls(),
                    figures.nanos(),
                    figures.slowestNanos(),
                    figures.faults(),
                    figures.cuts(),
                    figures.removed(),
                    figures.added()));

    public UsageCounters(Sqlite database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    public void add(String sessionId, String tool, Counts counts) {
        unwritten.add(new Key(day(clock.instant()), sessionId, tool), counts);
    }

    public void addStages(List<StageFigures.Entry> entries) {
        long day = day(clock.instant());
        for (StageFigures.Entry entry : entries) {
            unwrittenStages.add(new StageDay(day, entry.key()), entry.figures());
        }
    }

    /** Writes what was added. If that fails, the counts wait for the next time. */
    public void flush() {
        unwritten.writeTo(database);
        unwrittenStages.writeTo(database);
    }

    /** The counts of each session in the last so many days, today included. */
    public Map<String, Counts> bySession(int days) {
        flush();
        List<Map.Entry<String, Counts>> rows = database.select(
                "SELECT * FROM usage WHERE day > ?",
                row -> Map.entry(row.text("session_id"), Counts.of(row)),
                day(clock.instant()) - days);
        return rows.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Counts::plus));
    }

    /** The figures of each stage in the last so many days, today included. */
    public Map<StageFigures.Key, StageFigures> byStage(int days) {
        flush();
        List<StageFigures.Entry> rows = database.select(
                "SELECT * FROM stage_usage WHERE day > ?",
                row -> new StageFigures.Entry(
                        new StageFigures.Key(row.text("event"), row.text("plugin"), row.text("stage")),
                        StageFigures.of(row)),
                day(clock.instant()) - days);
        return rows.stream()
                .collect(Collectors.toMap(StageFigures.Entry::key, StageFigures.Entry::figures, StageFigures::plus));
    }

    /** The counts of one session, on all its days. It waits for no writer, so those that are just being written may be missing. */
    public Counts ofSession(String sessionId) {
        return sum(database.select("SELECT * FROM usage WHERE session_id = ?", Counts::of, sessionId))
                .plus(sum(unwritten.waiting(key -> key.sessionId().equals(sessionId))));
    }

    public static Counts sum(Collection<Counts> counts) {
        return counts.stream().reduce(Counts.ZERO, Counts::plus);
    }

    /** Days since the epoch, in the daemon's zone: a stored sum cannot follow each caller's. */
    public static long day(Instant time) {
        return LocalDate.ofInstant(time, ZoneId.systemDefault()).toEpochDay();
    }
}
