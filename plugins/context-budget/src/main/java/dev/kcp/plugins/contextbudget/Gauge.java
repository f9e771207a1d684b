package dev.kcp.plugins.contextbudget;

import java.time.Instant;

/**
 * How full one context is, in tokens.
 *
 * @param window as the client gave it: 0 if it gave none, and {@link #UNKNOWN} before the first tool result
 * @param reported the size of the model's last request and reply; 0 if none was read
 * @param added an estimate of what has come in after that
 * @param fromCalls an estimate of all tool calls, with their results
 * @param alerted the highest level that the model was told of; negative if a fold has made that untrue
 * @param since the last compaction or fold
 */
record Gauge(int window, long reported, long added, long calls, long fromCalls, int alerted, Instant since) {
    static final int UNKNOWN = -1;
    static final Gauge EMPTY = new Gauge(UNKNOWN, 0, 0, 0, 0, 0, Instant.EPOCH);

    private static final int OUTDATED = -1;
    private static final int CHARS_PER_TOKEN = 4;

    static long estimate(long chars) {
        return Math.ceilDiv(chars, CHARS_PER_TOKEN);
    }

    long used() {
        return reported + added;
    }

    int size(int fallback) {
        return window > 0 ? window : fallback;
    }

    int percent(int fallback) {
        return Math.clamp(used() * 100 / size(fallback), 0, 100);
    }

    /** The records of one reply repeat its usage, and say nothing of the results that came between them. */
    Gauge withReport(long tokens) {
        return tokens == reported ? this : new Gauge(window, tokens, 0, calls, fromCalls, alerted, since);
    }

    Gauge withPrompt(long tokens) {
        return new Gauge(window, reported, added + tokens, calls, fromCalls, alerted, since);
    }

    /** The input is part of the model's reply, so a report includes it already. */
    Gauge withCall(long input, long result, int givenWindow) {
        return new Gauge(
                givenWindow > 0 ? givenWindow : Math.max(window, 0),
                reported,
                added + result + (reported == 0 ? input : 0),
                calls + 1,
                fromCalls + input + result,
                alerted,
                since);
    }

    Gauge withAlert(int level) {
        return new Gauge(window, reported, added, calls, fromCalls, level, since);
    }

    /** Earlier alerts stay in the context and now overstate it, so the next result gets one whatever its level. */
    Gauge folded(long freed, Instant time) {
        return new Gauge(
                window,
                0,
                Math.max(0, used() - freed),
                calls,
                Math.max(0, fromCalls - freed),
                alerted == 0 ? 0 : OUTDATED,
                time);
    }

    Gauge compacted(Instant time) {
        return new Gauge(window, 0, 0, 0, 0, 0, time);
    }
}
