package dev.kcp.runtime.store.sqlite;

import java.time.Duration;

/** Who writes to a database, which decides how long a write may wait and how often the log is checkpointed. */
public enum Workload {
    /** Hooks, which would rather leave output whole than wait. */
    HOOKS(Duration.ofMillis(500), Duration.ofMillis(500), 1_000),

    /**
     * Jobs and commands. They queue behind the batches of a scan, which take seconds on a busy machine. A checkpoint
     * syncs the disk twice, and with SQLite's default a scan would have one after every transaction.
     */
    BACKGROUND(Duration.ofSeconds(3), Duration.ofSeconds(30), 16_000);

    /** How long to wait for another program's lock. */
    final Duration busyTimeout;

    /** How long to wait for another thread's transaction. */
    final Duration lockTimeout;

    final int checkpointPages;

    Workload(Duration busyTimeout, Duration lockTimeout, int checkpointPages) {
        this.busyTimeout = busyTimeout;
        this.lockTimeout = lockTimeout;
        this.checkpointPages = checkpointPages;
    }
}
