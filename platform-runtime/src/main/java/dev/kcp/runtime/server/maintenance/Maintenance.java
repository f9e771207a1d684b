package dev.kcp.runtime.server.maintenance;

import dev.kcp.api.job.Job;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.pipeline.savings.Meter;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.backup.SnapshotSchedule;
import dev.kcp.runtime.store.original.Retention;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;

/** Keeps the daemon in step with the disk: with the config, the jars and the databases. */
public final class Maintenance {
    private final ConfigFile config;
    private final PluginHost host;
    private final Stores stores;
    private final ForgetService forgetting;
    private final Meter meter;
    private final BackgroundJobs jobs;
    private final RepairRunner repairs;
    private final SnapshotSchedule snapshots;

    /** Adds its jobs to {@code jobs}. */
    public Maintenance(
            ConfigFile config,
            PluginHost host,
            Stores stores,
            ForgetService forgetting,
            Meter meter,
            BackgroundJobs jobs,
            InstantSource clock) {
        this.config = config;
        this.host = host;
        this.stores = stores;
        this.forgetting = forgetting;
        this.meter = meter;
        this.jobs = jobs;
        repairs = new RepairRunner(stores, forgetting);
        snapshots = new SnapshotSchedule(stores, config::current, clock);
        var retention = new Retention(stores.originals(), config::current, clock);
        jobs.add("maintenance", Duration.ofSeconds(1), progress -> tidy(retention, progress));
        jobs.add("forget", Duration.ofMinutes(1), this::finishForgetting);
        jobs.add("count-tokens", Duration.ofSeconds(1), meter::flushIfDue);
        jobs.add("snapshot", Duration.ofSeconds(3), snapshots);
    }

    /** Begins to apply any change to the config or the jars, and does not wait. */
    public void poll() {
        config.refresh();
        host.poll();
    }

    /** Applies any change to the config, the jars or the databases, and waits for that. */
    public void refresh() {
        Plugins running = started();
        try {
            repairs.runIfDue(() -> running);
        } catch (IOException | StorageException _) {
            // The maintenance job tries again, and reports it.
        }
    }

    /** Has all that waits in memory written to the databases. */
    public void flush() {
        jobs.freshen();
        stores.usage().flush();
        meter.flush();
    }

    /** Gives back the memory that the databases' caches have taken. */
    public void releaseMemory() {
        stores.releaseMemory();
    }

    /** Stops the jobs, and saves the last figures and any snapshot that is due. */
    public void finish() throws IOException {
        jobs.stop(Deadline.in(Duration.ofSeconds(5)));
        stores.usage().flush();
        meter.flush();
        snapshots.finish();
    }

    private void tidy(Retention retention, Job.Progress progress) throws Exception {
        try {
            repairs.runIfDue(this::started);
            stores.verbatimColumns().sync();
            forgetting.catchUp();
            stores.usage().flush();
        } finally {
            retention.run(progress);
        }
    }

    private void finishForgetting(Job.Progress progress) throws IOException {
        if (!stores.forgotten().pending().isEmpty()) {
            // The plugins have a part in it.
            refresh();
            forgetting.finish(progress);
        }
    }

    private Plugins started() {
        config.refresh();
        host.refresh();
        return host.current();
    }
}
