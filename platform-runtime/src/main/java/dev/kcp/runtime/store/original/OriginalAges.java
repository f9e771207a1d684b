package dev.kcp.runtime.store.original;

import dev.kcp.runtime.store.sqlite.Sqlite;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * How old the originals are. The clock is believed only in small steps: when it jumps, the originals from before age by no
 * more than a step, so a wrong clock cannot expire them, and neither can its correction.
 */
record OriginalAges(Sqlite database) {
    /** An original that may expire. */
    record Aged(String id, long size, Duration age) {}

    /** A shorter step is not worth a write, for which a hook might have to wait. */
    private static final Duration MIN_STEP = Duration.ofMinutes(5);

    private record Jump(long seq, long millis) {}

    /** Notes the time. Takes the longest step that is believed. */
    void observe(Instant now, Duration maxStep) {
        long millis = now.toEpochMilli();
        // Until the clock has been noted once, the first original tells what time it was.
        long seen = database.selectNumber(
                "SELECT coalesce((SELECT seen FROM clock), (SELECT time FROM originals ORDER BY seq LIMIT 1), ?)",
                millis);
        if (Math.abs(millis - seen) < MIN_STEP.toMillis()) {
            return;
        }
        database.write(transaction -> {
            long skipped = millis - seen - Math.clamp(millis - seen, 0, maxStep.toMillis());
            if (skipped != 0) {
                // Some may have been stored since the jump. Their time is nearer to the new one.
                transaction.update("""
                        INSERT INTO clock_jumps SELECT seq, ?3 FROM originals INDEXED BY originals_by_age
                        WHERE abs(time - ?1) > abs(time - ?2) ORDER BY seq DESC LIMIT 1""", millis, seen, skipped);
                transaction.update("DELETE FROM clock_jumps WHERE seq < (SELECT min(seq) FROM originals)");
            }
            transaction.update("DELETE FROM clock");
            transaction.update("INSERT INTO clock VALUES (?)", millis);
        });
    }

    /** All but the permanent ones, the youngest first. */
    List<Aged> all(Instant now) {
        List<Jump> jumps =
                database.select("SELECT * FROM clock_jumps", row -> new Jump(row.number("seq"), row.number("millis")));
        return database
                .select(
                        "SELECT seq, id, time, size FROM originals INDEXED BY originals_by_age WHERE id NOT IN permanent ORDER BY seq DESC",
                        row -> {
                            long seq = row.number("seq");
                            long skipped = jumps.stream()
                                    .filter(jump -> jump.seq() >= seq)
                                    .mapToLong(Jump::millis)
                                    .sum();
                            long byClock = now.toEpochMilli() - row.number("time");
                            // A jump that is laid on the wrong original must not make it older than the clock says.
                            long age = byClock < 0 ? byClock - skipped : Math.min(byClock, byClock - skipped);
                            return new Aged(row.text("id"), row.number("size"), Duration.ofMillis(age));
                        })
                .stream()
                .sorted(Comparator.comparing(Aged::age))
                .toList();
    }
}
