package dev.kcp.runtime.server.maintenance;

import dev.kcp.api.job.Job;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.job.JobThread;
import dev.kcp.runtime.search.DocumentWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The runtime's own jobs, and the list of all. */
public final class BackgroundJobs implements DocumentWriter.Indexing {
    /** How long a search waits for new text to reach the index. */
    private static final Duration FRESHEN_TIMEOUT = Duration.ofSeconds(1);

    private final Supplier<Plugins> plugins;
    private final Consumer<String> faults;
    private final Runnable activity;
    private final JobThread indexing;
    private final List<JobThread> own = new CopyOnWriteArrayList<>();

    /** Takes the job that feeds the search index, and what to call while any job makes progress. */
    public BackgroundJobs(Job.Task indexer, Supplier<Plugins> plugins, Consumer<String> faults, Runnable activity) {
        this.plugins = plugins;
        this.faults = faults;
        this.activity = activity;
        indexing = thread(new Job("index", Duration.ofSeconds(2), true, indexer));
        own.add(indexing);
    }

    /** Adds a job, before {@link #start}. */
    public void add(String name, Duration interval, Job.Task task) {
        own.add(thread(new Job(name, interval, false, task)));
    }

    public void start() {
        own.forEach(JobThread::start);
    }

    public void stop(Deadline deadline) {
        own.forEach(job -> job.stop(deadline));
    }

    @Override
    public void wake() {
        indexing.wake();
    }

    @Override
    public void awaitIndexed(Job.Progress progress) {
        indexing.runAndWatch(progress);
        if (!indexing.failure().isEmpty()) {
            throw new StorageException("the search index could not be written: " + indexing.failure(), null);
        }
    }

    /** The plugins' jobs, and then the runtime's. */
    public List<JobThread> all() {
        return Stream.concat(plugins.get().running().stream().flatMap(plugin -> plugin.jobs().stream()), own.stream())
                .toList();
    }

    /** Runs the jobs that feed search. The plugins' come first, so the indexer gets what they put. One in a long run is not waited for. */
    @Override
    public void freshen() {
        Deadline forFeeds = Deadline.in(FRESHEN_TIMEOUT);
        for (JobThread thread : all()) {
            if (thread.job().feedsSearch() && !thread.hasRunFor(FRESHEN_TIMEOUT)) {
                thread.runAndWait(thread.equals(indexing) ? Deadline.in(FRESHEN_TIMEOUT) : forFeeds);
            }
        }
    }

    private JobThread thread(Job job) {
        return new JobThread(job, BackgroundJobs.class.getClassLoader(), faults, activity);
    }
}
