package dev.kcp.testkit;

import dev.kcp.api.job.Job;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;

/** Runs jobs on the thread that asks. */
final class Jobs {
    private static final class Scheduled {
        final Job job;
        final ReentrantLock running = new ReentrantLock();
        volatile Instant due = Instant.MIN;

        Scheduled(Job job) {
            this.job = job;
        }
    }

    private final InstantSource clock;
    private final List<Scheduled> schedule = new CopyOnWriteArrayList<>();

    Jobs(InstantSource clock) {
        this.clock = clock;
    }

    void add(List<Job> jobs) {
        jobs.forEach(job -> schedule.add(new Scheduled(job)));
    }

    void wake(String name) {
        schedule.stream().filter(entry -> entry.job.name().equals(name)).forEach(entry -> entry.due = Instant.MIN);
    }

    void runDue() {
        schedule.stream().filter(entry -> !entry.due.isAfter(clock.instant())).forEach(this::run);
    }

    void feedSearch() {
        schedule.stream().filter(entry -> entry.job.feedsSearch()).forEach(this::run);
    }

    /** A job never runs twice at once, not even if it searches. */
    private void run(Scheduled entry) {
        if (entry.running.isHeldByCurrentThread()) {
            return;
        }
        entry.running.lock();
        try {
            entry.due = clock.instant().plus(entry.job.interval());
            Unchecked.run(() -> entry.job.task().run((_, _) -> {}));
        } finally {
            entry.running.unlock();
        }
    }
}
