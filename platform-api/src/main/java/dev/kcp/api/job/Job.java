package dev.kcp.api.job;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/**
 * Background work, on a thread of its own at low priority. It runs when its plugin has started, when it is woken, and
 * when its interval has passed. The daemon may end at any moment, so keep a cursor in storage and go on from there.
 *
 * @param name unique within the plugin
 * @param interval the longest pause between two runs
 * @param feedsSearch whether a search first wakes the job and waits up to a second for it, so as to find the newest text
 * @param task the work of one run
 * @apiNote Stable.
 * @since 1.0
 */
public record Job(String name, Duration interval, boolean feedsSearch, Task task) {
    /** Refuses an interval that would never let the thread rest. */
    public Job {
        requireNonNull(name, "name");
        requireNonNull(task, "task");
        if (!interval.isPositive()) {
            throw new IllegalArgumentException("the interval of job " + name + " must be positive");
        }
    }

    /** One run of a job. */
    @FunctionalInterface
    public interface Task {
        /** Does what is due. An interrupt means stop. An exception is shown to the user, and the next run is as usual. */
        void run(Progress progress) throws Exception;
    }

    /** Where a long run says how far it is. */
    @FunctionalInterface
    public interface Progress {
        /** Shows in {@code kcp daemon status}, and keeps an idle daemon from exiting. Any unit will do. */
        void report(long done, long total);

        /**
         * The progress of one of several steps, which each count their own work and get an equal share of this one.
         *
         * @param step from 1
         * @since 1.1
         */
        default Progress ofStep(int step, int steps) {
            return (done, total) -> report((step - 1) * total + done, steps * total);
        }
    }
}
