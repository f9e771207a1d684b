package dev.kcp.runtime.store.usage;

import dev.kcp.runtime.store.sqlite.SqlSession;

/**
 * What a stage has cost and saved.
 *
 * @param cuts its changes to output that reached the model
 * @param removed the characters that those took from what the client would have shown; negative if they added some
 * @param added the characters of its context that reached the model
 */
public record StageFigures(
        long calls, long nanos, long slowestNanos, long faults, long cuts, long removed, long added) {
    public static final StageFigures ZERO = new StageFigures(0, 0, 0, 0, 0, 0, 0);

    /** A stage at one event, by names, which outlast a reload. */
    public record Key(String event, String plugin, String stage) {}

    /** Something to add to a stage's figures. */
    public record Entry(Key key, StageFigures figures) {}

    public static StageFigures call(long nanos, boolean failed) {
        return new StageFigures(1, nanos, nanos, failed ? 1 : 0, 0, 0, 0);
    }

    public static StageFigures cut(long removed) {
        return new StageFigures(0, 0, 0, 0, 1, removed, 0);
    }

    public static StageFigures context(long added) {
        return new StageFigures(0, 0, 0, 0, 0, 0, added);
    }

    static StageFigures of(SqlSession.Columns row) {
        return new StageFigures(
                row.number("calls"),
                row.number("nanos"),
                row.number("slowest_nanos"),
                row.number("faults"),
                row.number("cuts"),
                row.number("removed"),
                row.number("added"));
    }

    public StageFigures plus(StageFigures more) {
        return new StageFigures(
                calls + more.calls,
                nanos + more.nanos,
                Math.max(slowestNanos, more.slowestNanos),
                faults + more.faults,
                cuts + more.cuts,
                removed + more.removed,
                added + more.added);
    }
}
