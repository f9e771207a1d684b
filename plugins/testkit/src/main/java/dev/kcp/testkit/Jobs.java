package dev.kcp.testkit;

import dev.kcp.api.job.Job;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;

/** Runs jobs on the thread that asks. */
final class Jobs {
    private static final class Turn {
        final Job job;
        final ReentrantLock running = new ReentrantLock();
        volatile Instant due = Instant.MIN;

        Turn(Job job) {
            this.job = job;
        }
    }

    private final InstantSource clock;
    private final List<Turn> turns = new CopyOnWriteArrayList<>();

    Jobs(InstantSource clock) {
        this.clock = clock;
    }

    void add(List<Job> jobs) {
        jobs.forEach(job -> turns.add(new Turn(job)));
    }

    void wake(String name) {
        turns.stream().filter(turn -> turn.job.name().equals(name)).forEach(turn -> turn.due = Instant.MIN);
    }

    void runDue() {
        turns.stream().filter(turn -> !turn.due.isAfter(clock.instant())).forEach(this::run);
    }

    void feedSearch() {
        turns.stream().filter(turn -> turn.job.feedsSearch()).forEach(this::run);
    }

    /** A job never runs twice at once, not even if it searches. */
    private void run(Turn turn) {
        if (turn.running.isHeldByCurrentThread()) {
            return;
        }
        turn.running.lock();
        try {
            turn.due = clock.instant().plus(turn.job.interval());
            Unchecked.run(() -> turn.job.task().run((_, _) -> {}));
        } finally {
            turn.running.unlock();
        }
    }
}
