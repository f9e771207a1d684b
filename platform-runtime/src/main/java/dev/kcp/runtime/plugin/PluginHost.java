package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.file.PrivateFiles;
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
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the plugins in step with their folders. Each request has it look, which costs a few system calls and, unlike
 * a watcher, means that the very next call sees a jar that was dropped in.
 */
public final class PluginHost implements AutoCloseable {
    private record Wanted(List<PluginJar.Source> droppedIn, List<String> disabled) {}

    /** A change under way, and how long hooks wait for it before they go on with the plugins that are ready. */
    private record Change(Future<?> done, Deadline hooksWaitUntil) {}

    private static final Duration HOOKS_WAIT = Duration.ofMillis(2_500);
    private static final Duration OTHERS_WAIT = Duration.ofSeconds(30);

    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(15);

    private final Path copies;
    private final HostServices facilities;
    private final List<PluginJar.Source> bundled;
    private final Libraries libraries;
    private final DormantPlugins dormant;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("plugin-host").daemon().factory());
    private volatile Plugins current = Plugins.NONE;
    private volatile Deadline nextTry = Deadline.NEVER;
    private @Nullable PluginReconciler roster;
    private @Nullable Wanted wanted;
    private Change change = new Change(CompletableFuture.completedFuture(true), new Deadline(0));

    public PluginHost(Path bundledFolder, HostServices facilities) {
        this.copies = facilities.home().run().resolve("plugins");
        this.facilities = facilities;
        this.bundled = sources(bundledFolder, true);
        this.libraries = new Libraries(facilities.home().run().resolve("libraries"));
        this.dormant = new DormantPlugins(
                facilities.home().run().resolve("tmp/dormant"),
                libraries,
                Optional.of(facilities.agentContext()),
                facilities.faults()::add);
    }

    /** The plugins as they are now, without looking for changes. */
    public Plugins current() {
        return current;
    }

    /** What each plugin declares: first those that run, by precedence, and then those that are disabled or have failed. */
    public List<Declarations> declarations() {
        Plugins now = current;
        // Nothing is loaded while the config cannot be read.
        boolean held = now.jars().isEmpty() && facilities.config().current().syntaxError() != null;
        Stream<PluginJar.Source> idle = held
                ? Stream.concat(sources(facilities.home().plugins(), false).stream(), bundled.stream())
                : now.idle().map(jar -> new PluginJar.Source(jar.path(), jar.bundled(), FileStamp.of(jar.path())));
        return Stream.concat(now.byPrecedence().map(RunningPlugin::declarations), dormant.of(idle.toList()).stream())
                .toList();
    }

    /** Begins to apply any change, and does not wait. */
    public void look() {
        var _ = latestChange();
    }

    /** Applies any change, and waits for that. */
    public void refresh() {
        refresh(Deadline.in(OTHERS_WAIT));
    }

    /** Applies any change, waits for that until a deadline, and returns the plugins. */
    public Plugins refresh(Deadline deadline) {
        return await(latestChange(), deadline);
    }

    /** Applies any change, and returns the plugins. A hook cannot wait for one that is slow to start. */
    public Plugins refreshForHook(Deadline deadline) {
        Change latest = latestChange();
        return await(latest, latest.hooksWaitUntil().orEarlier(deadline));
    }

    /** Stops these jars and starts them again, also those that had failed, and waits for that. */
    public void reload(Set<Path> jars) {
        synchronized (this) {
            if (!thread.isShutdown()) {
                thread.execute(() -> Optional.ofNullable(roster).ifPresent(known -> known.drop(jars)));
                wanted = null;
                look();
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
        await(last, Deadline.in(OTHERS_WAIT));
    }

    private synchronized Change latestChange() {
        var now = new Wanted(
                sources(facilities.home().plugins(), false), facilities.config().get(RuntimeSettings.DISABLED_PLUGINS));
        boolean changed = !now.equals(wanted);
        // A config that cannot be read does not say which plugins are off, so nothing starts or stops until it can.
        if ((changed || nextTry.hasPassed())
                && !thread.isShutdown()
                && facilities.config().current().syntaxError() == null) {
            wanted = now;
            nextTry = Deadline.NEVER;
            change = apply(
                    Stream.concat(bundled.stream(), now.droppedIn().stream()).toList(),
                    now.disabled().stream()
                            .map(id -> id.toLowerCase(Locale.ROOT))
                            .collect(Collectors.toSet()),
                    changed ? HOOKS_WAIT : Duration.ZERO);
        }
        return change;
    }

    private Change apply(List<PluginJar.Source> sources, Set<String> disabled, Duration hooksWait) {
        Future<?> done = thread.submit(() -> {
            try {
                if (roster == null) {
                    PrivateFiles.delete(copies);
                    roster = new PluginReconciler(copies, libraries, facilities, plugins -> current = plugins);
                    roster.update(sources, disabled);
                    libraries.dropUnused();
                } else {
                    roster.update(sources, disabled);
                }
                nextTry = roster.awaitsStorage() ? Deadline.in(BETWEEN_TRIES) : Deadline.NEVER;
                // Only a daemon that is stopping has no jars at all.
                if (!sources.isEmpty()) {
                    facilities.patterns().retain(roster.wanted());
                }
            } catch (IOException | RuntimeException | LinkageError e) {
                facilities.faults().add("plugins could not be loaded: " + Text.cause(e));
            }
        });
        return new Change(done, Deadline.in(hooksWait));
    }

    private Plugins await(Change pending, Deadline deadline) {
        try {
            pending.done().get(deadline.remaining(), TimeUnit.MILLISECONDS);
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
                        .filter(name -> !name.startsWith(".")
                                && name.toLowerCase(Locale.ROOT).endsWith(".jar"))
                        .sorted()
                        .map(name ->
                                new PluginJar.Source(folder.resolve(name), bundled, FileStamp.of(folder.resolve(name))))
                        .toList();
    }
}
