package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.search.Document;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.base.config.RuntimeSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the plugins in step with their folders. Each request has it look, which costs a few system calls and, unlike
 * a watcher, means that the very next call sees a jar that was dropped in.
 */
public final class PluginHost implements AutoCloseable {
    private record DesiredState(List<PluginJar.Source> droppedIn, List<String> disabled) {}

    /**
     * A change under way.
     *
     * @param stagesReady is done before the tools are checked and the jobs started, which no hook needs
     * @param hooksWaitUntil when hooks go on with the plugins that are ready
     */
    private record Change(Future<?> stagesReady, Future<?> done, Deadline hooksWaitUntil) {}

    private static final Duration HOOK_TIMEOUT = Duration.ofMillis(2_500);
    private static final Duration REFRESH_TIMEOUT = Duration.ofSeconds(30);

    private static final Duration RETRY_INTERVAL = Duration.ofSeconds(15);

    private static final Duration FIRST_HOOK_TIME = Duration.ofMillis(200);

    private final AtomicInteger hooksUnderWay = new AtomicInteger();
    private final Path copies;
    private final HostServices host;
    private final List<PluginJar.Source> bundled;
    private final Libraries libraries;
    private final InactivePlugins inactive;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("plugin-host").daemon().factory());
    private final Set<String> hasRun = ConcurrentHashMap.newKeySet();
    private volatile boolean started;
    private volatile Plugins current = Plugins.NONE;
    private volatile Deadline nextTry = Deadline.NEVER;
    private @Nullable PluginReconciler reconciler;
    private @Nullable DesiredState wanted;
    private Change change = new Change(
            CompletableFuture.completedFuture(true), CompletableFuture.completedFuture(true), new Deadline(0));

    public PluginHost(Path bundledFolder, HostServices host) {
        this.copies = host.home().run().resolve("plugins");
        this.host = host;
        this.bundled = sources(bundledFolder, true);
        this.libraries = new Libraries(host.home().run().resolve("libraries"));
        this.inactive = new InactivePlugins(
                host.home().run().resolve("tmp/inactive"),
                libraries,
                Optional.of(host.agentContext()),
                host.faults()::add);
        // A thread inherits its starter's priority, and the first to look for changes may be a job.
        PluginThreads.prepare();
        thread.execute(() -> {});
    }

    /** The plugins as they are now, without looking for changes. */
    public Plugins current() {
        return current;
    }

    /** Whether the plugins have been loaded once. */
    public boolean hasStarted() {
        return started;
    }

    /** What each plugin declares: first those that run, by precedence, and then those that are disabled or have failed. */
    public List<Declarations> declarations() {
        Plugins now = current;
        return Stream.concat(now.running().stream().map(RunningPlugin::declarations), inactive(now).stream())
                .toList();
    }

    /** Whether a document may hold what a call has read, while the plugin that would know where is not running. */
    public boolean lacksProvenance(Document document) {
        return Declarations.collections(inactive(current))
                .anyMatch(collection ->
                        collection.needsProvenance() && collection.name().equals(document.collection()));
    }

    private List<Declarations> inactive(Plugins now) {
        // Nothing is loaded while the config cannot be read.
        boolean held = now.jars().isEmpty() && host.config().current().syntaxError() != null;
        Stream<PluginJar.Source> idle = held
                ? Stream.concat(
                        sources(host.home().plugins(), false).stream().sorted(PluginJar.Source.PRECEDENCE),
                        bundled.stream())
                : now.inactive(hasRun)
                        .map(jar -> new PluginJar.Source(jar.path(), jar.bundled(), FileStamp.of(jar.path())));
        return inactive.of(idle.toList());
    }

    /** Answers a hook. At the first start, the work that no hook needs waits briefly for that. */
    public <T> T duringHook(Supplier<T> work) {
        hooksUnderWay.incrementAndGet();
        try {
            return work.get();
        } finally {
            hooksUnderWay.decrementAndGet();
        }
    }

    /** Begins to apply any change, and does not wait. */
    public void poll() {
        var _ = latestChange();
    }

    /** Applies any change, and waits for that. */
    public void refresh() {
        refresh(Deadline.in(REFRESH_TIMEOUT));
    }

    /** Applies any change, waits for that until a deadline, and returns the plugins. */
    public Plugins refresh(Deadline deadline) {
        return await(latestChange().done(), deadline);
    }

    /** Applies any change, and returns the plugins. A hook cannot wait for one that is slow to start. */
    public Plugins refreshForHook(Deadline deadline) {
        Change latest = latestChange();
        return await(latest.stagesReady(), latest.hooksWaitUntil().orEarlier(deadline));
    }

    /** Waits until a deadline for the plugins' first start, and returns whether they are still starting. */
    public boolean isStillStarting(Deadline deadline) {
        if (started) {
            return false;
        }
        Change latest = latestChange();
        var _ = await(latest.stagesReady(), latest.hooksWaitUntil().orEarlier(deadline));
        return !latest.stagesReady().isDone() && !latest.hooksWaitUntil().hasPassed();
    }

    /** Stops these jars and starts them again, also those that had failed, and waits for that. */
    public void reload(Set<Path> jars) {
        synchronized (this) {
            if (!thread.isShutdown()) {
                thread.execute(() -> Optional.ofNullable(reconciler).ifPresent(known -> known.drop(jars)));
                wanted = null;
                poll();
            }
        }
        refresh();
    }

    @Override
    public void close() {
        Change last;
        synchronized (this) {
            last = apply(List.of(), Set.of(), Duration.ZERO);
            thread.shutdown();
        }
        await(last.done(), Deadline.in(REFRESH_TIMEOUT));
    }

    private synchronized Change latestChange() {
        var now = new DesiredState(
                sources(host.home().plugins(), false), host.config().get(RuntimeSettings.DISABLED_PLUGINS));
        boolean changed = !now.equals(wanted);
        // A config that cannot be read does not say which plugins are off, so nothing starts or stops until it can.
        if ((changed || nextTry.hasPassed())
                && !thread.isShutdown()
                && host.config().current().syntaxError() == null) {
            wanted = now;
            nextTry = Deadline.NEVER;
            change = apply(
                    Stream.concat(bundled.stream(), now.droppedIn().stream()).toList(),
                    now.disabled().stream()
                            .map(id -> id.toLowerCase(Locale.ROOT))
                            .collect(Collectors.toSet()),
                    changed ? HOOK_TIMEOUT : Duration.ZERO);
        }
        return change;
    }

    private Change apply(List<PluginJar.Source> sources, Set<String> disabled, Duration hooksWait) {
        var stagesReady = new CompletableFuture<Boolean>();
        Runnable ready = () -> {
            if (stagesReady.complete(true) && !started) {
                yieldToHooks();
            }
        };
        Future<?> done = thread.submit(() -> {
            try {
                if (reconciler == null) {
                    PrivateFiles.delete(copies);
                    reconciler = new PluginReconciler(copies, libraries, host, this::publish);
                    reconciler.update(sources, disabled, ready);
                    libraries.dropUnused();
                } else {
                    reconciler.update(sources, disabled, ready);
                }
                nextTry = reconciler.awaitsStorage() ? Deadline.in(RETRY_INTERVAL) : Deadline.NEVER;
                // Only a daemon that is stopping has no jars at all.
                if (!sources.isEmpty()) {
                    host.patterns().retain(reconciler.wanted());
                }
            } catch (IOException | RuntimeException | LinkageError e) {
                host.faults().add("plugins could not be loaded: " + Text.cause(e));
            } finally {
                ready.run();
            }
            started = true;
        });
        return new Change(stagesReady, done, Deadline.in(hooksWait));
    }

    /** Checking the tools and starting the jobs would take the processor from the hook that has waited for the daemon. */
    private void yieldToHooks() {
        Deadline limit = Deadline.in(FIRST_HOOK_TIME);
        while (hooksUnderWay.get() > 0 && !limit.hasPassed()) {
            LockSupport.parkNanos(Duration.ofMillis(2).toNanos());
        }
    }

    private void publish(Plugins plugins) {
        plugins.running().forEach(plugin -> hasRun.add(plugin.id()));
        current = plugins;
    }

    private Plugins await(Future<?> pending, Deadline deadline) {
        try {
            pending.get(deadline.remaining(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException _) {
            // Those that did start are published one by one, and serve meanwhile.
        }
        return current;
    }

    static List<PluginJar.Source> sources(Path folder, boolean bundled) {
        String[] names = requireNonNullElse(folder.toFile().list(), new String[0]);
        return names.length == 0
                ? List.of()
                : Stream.of(names)
                        .filter(name -> !name.startsWith(".") && PluginFiles.isPlugin(name))
                        .sorted()
                        .map(name ->
                                new PluginJar.Source(folder.resolve(name), bundled, FileStamp.of(folder.resolve(name))))
                        .toList();
    }
}
