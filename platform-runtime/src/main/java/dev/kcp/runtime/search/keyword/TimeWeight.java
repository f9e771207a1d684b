package dev.kcp.runtime.search.keyword;

import dev.kcp.api.text.Times;
import dev.kcp.runtime.search.query.DateHint;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;

/**
 * How a document's time changes its score: by its nearness to the time that the query names, or else by its age.
 *
 * @param newest the time of the newest match, in milliseconds
 */
record TimeWeight(DateHint date, long newest) {
    /** A hit loses this share of its score each time that its age grows e-fold. */
    private static final double AGE_DECAY = 0.02;

    /** A hit in the time that was named gains so many times its score. */
    private static final double DATE_BOOST = 3;

    private static final double DAY = Duration.ofDays(1).toMillis();

    double factor(long time) {
        return date.isPresent()
                ? 1 + DATE_BOOST * date.nearness(LocalDate.ofInstant(Instant.ofEpochMilli(time), Times.zone()))
                : 1 - AGE_DECAY * Math.log1p(Math.max(0, newest - time) / DAY);
    }

    /** How {@code --explain} names it. */
    String what() {
        return date.isPresent() ? "near the time '" + date.words() + "'" : "older than the newest match";
    }
}
