package dev.kcp.runtime.store.original;

import dev.kcp.runtime.store.sqlite.Sqlite;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/**
 * Computes the age of originals without trusting the clock. A jump of the clock counts as one bounded step, so neither
 * a wrong clock nor its correction can expire them.
 */
record OriginalAges(Sqlite database) {
    /** An original that may expire. */
    record Aged(String id, long size, Duration age) {}

    /** A shorter step is not worth a write, for which a hook might have to wait. */
    private static final Duration MIN_STEP = Duration.ofMinutes(5);

    private record Jump(long seq, long millis) {}

    /** Records the current time, and any part of the step since the last call that exceeds {@code maxStep}. */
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

    /** The time before which anything is surely of this age, however the clock has jumped. */
    Instant cutoff(Instant now, Duration age) {
        return now.minus(age)
                .minusMillis(
                        database.selectNumber("SELECT coalesce(sum(millis), 0) FROM clock_jumps WHERE millis > 0"));
    }

    /** All but the permanent ones and those that a session holds, the youngest first. */
    List<Aged> all(Instant now) {
        List<Jump> jumps =
                database.select("SELECT * FROM clock_jumps", row -> new Jump(row.number("seq"), row.number("millis")));
        return database
                .select(
                        "SELECT seq, id, time, size FROM originals INDEXED BY originals_by_age WHERE id NOT IN permanent AND id NOT IN (SELECT id FROM holds) ORDER BY seq DESC",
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
