package dev.kcp.plugins.knowledgesync;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What this daemon knows of one source's state. Only {@link #problems} is for other threads. */
final class Follower implements AutoCloseable {
    private static final Duration MIN_REST = Duration.ofSeconds(1);
    private static final Duration REST_AFTER_FAILURE = Duration.ofMinutes(1);

    /** Walks before searches take no more than this share of the time. */
    private static final int REST_FACTOR = 10;

    private Watch watch = new Watch();
    private String identity = "";
    private Instant walked = Instant.MIN;
    private Duration rest = MIN_REST;
    private volatile List<Problem> problems = List.of();
    private volatile String failure = "";

    /** What to look at now; no names if nothing. */
    Reach due(Source source, Set<Path> edits, boolean forSearch, Duration stale, Instant now) {
        boolean replaced = !source.identityNow().equals(identity);
        Set<Path> changed = watch.drain();
        changed.addAll(edits);
        Duration age = Duration.between(walked, now).abs();
        boolean unsure = (forSearch && !watch.isReliable()) || !failure.isEmpty();
        return replaced || age.compareTo(stale) >= 0 || (unsure && age.compareTo(rest) >= 0)
                ? Reach.WHOLE
                : Reach.of(source.folder(), changed);
    }

    /** The watch for the folder that is there now. */
    Watch watchOf(Source source) {
        String now = source.identityNow();
        if (!now.equals(identity) && !walked.equals(Instant.MIN)) {
            watch.close();
            watch = new Watch();
        }
        identity = now;
        return watch;
    }

    void record(Reach reach, Report report, Instant began, Instant ended) {
        failure = report.failure();
        problems = Stream.concat(
                        problems.stream().filter(old -> !reach.covers(old.file())), report.unreadable().stream())
                .toList();
        if (reach.isWhole()) {
            walked = ended;
            rest = !failure.isEmpty()
                    ? REST_AFTER_FAILURE
                    : report.added() + report.changed() > 0
                            ? MIN_REST
                            : MIN_REST.plus(Duration.between(began, ended).multipliedBy(REST_FACTOR));
        }
    }

    /** After a sync that did not end, the changes that it was to read are not known any more. */
    void loseTrack() {
        identity = "unknown";
    }

    /** The files that could not be read. */
    List<Problem> problems() {
        return problems;
    }

    /** Why the source as a whole could not be read; empty if it could. */
    String failure() {
        return failure;
    }

    @Override
    public void close() {
        watch.close();
    }
}
