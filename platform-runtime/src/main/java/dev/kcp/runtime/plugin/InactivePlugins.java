package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.agent.AgentContext;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.Home;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.pf4j.DefaultPluginManager;
import org.pf4j.PluginWrapper;

/**
 * Reads the {@link Declarations} of jars that are not running. Their plugins are never started, and one that declares
 * nothing has none of its code run.
 */
public final class InactivePlugins implements Closeable {
    private record Loaded(PluginJar jar, Closeable classes, Optional<Declarations> declarations, Deadline nextTry) {}

    /** A jar may have been late only because the machine was busy. */
    private static final Duration RETRY_INTERVAL = Duration.ofSeconds(30);

    private final Path copies;
    private final Libraries libraries;
    private final Optional<AgentContext> context;
    private final Consumer<String> faults;
    private final Map<PluginJar.Source, Loaded> loaded = new HashMap<>();
    private long nextCopy;

    InactivePlugins(Path copies, Libraries libraries, Optional<AgentContext> context, Consumer<String> faults) {
        this.copies = copies;
        this.libraries = libraries;
        this.context = context;
        this.faults = faults;
    }

    /** For a command that runs without the daemon. It works in a temporary folder, which {@link #close} deletes. */
    public static InactivePlugins withoutDaemon(Consumer<String> faults) throws IOException {
        Path folder = Files.createTempDirectory("kcp-plugins");
        return new InactivePlugins(folder, new Libraries(folder.resolve("libraries")), Optional.empty(), faults);
    }

    /** Of every plugin that this copy of kcp would find in this home. */
    public List<Declarations> of(App app, Home home) {
        return of(Stream.concat(
                        PluginHost.sources(home.plugins(), false).stream().sorted(PluginJar.Source.PRECEDENCE),
                        PluginHost.sources(app.bundledPlugins(), true).stream())
                .toList());
    }

    /** Of each id, the first jar that can be read counts. Jars that were asked for before and are not now are unloaded. */
    synchronized List<Declarations> of(List<PluginJar.Source> sources) {
        for (PluginJar.Source source : List.copyOf(loaded.keySet())) {
            if (!sources.contains(source)
                    || requireNonNull(loaded.get(source)).nextTry().hasPassed()) {
                unload(requireNonNull(loaded.remove(source)));
            }
        }
        var byId = new LinkedHashMap<String, Declarations>();
        for (PluginJar.Source source : sources) {
            loaded.computeIfAbsent(source, this::load)
                    .declarations()
                    .ifPresent(found -> byId.putIfAbsent(found.pluginId(), found));
        }
        return List.copyOf(byId.values());
    }

    @Override
    public void close() throws IOException {
        var _ = of(List.of());
        PrivateFiles.delete(copies);
    }

    private Loaded load(PluginJar.Source source) {
        var jar = new PluginJar(source, copies.resolve(Long.toString(nextCopy++)));
        Closeable classes = () -> {};
        Deadline nextTry = Deadline.NEVER;
        try {
            if (!jar.hasFailed()) {
                jar.descriptor().checkRequirements();
                IsolatedLoader.Handle handle = new IsolatedLoader(libraries).load(jar.copy(), jar.descriptor());
                classes = handle;
                return new Loaded(jar, handle, Optional.of(ask(jar, handle.classes())), Deadline.NEVER);
            }
        } catch (PluginRefusedException e) {
            // A jar that is no plugin of this kcp declares nothing, and 'kcp plugins list' says why.
            if (e.getCause() != null) {
                faults.accept("plugin " + jar.id() + ": its declarations cannot be read: " + Text.cause(e.getCause()));
            }
        } catch (Guard.Failure | RuntimeException | LinkageError e) {
            faults.accept("plugin " + jar.id() + ": its declarations cannot be read: " + Text.cause(e));
            nextTry = e instanceof Guard.Failure failure && failure.kind() != Guard.Failure.Kind.THREW
                    ? Deadline.in(RETRY_INTERVAL)
                    : nextTry;
        }
        return new Loaded(jar, classes, Optional.empty(), nextTry);
    }

    private Declarations ask(PluginJar jar, ClassLoader loader) throws PluginRefusedException, Guard.Failure {
        EntryPoints entries = EntryPoints.find(jar.copy(), jar.descriptor(), loader);
        var guard = new Guard(jar.id(), loader, InstantSource.system(), faults);
        Supplier<PluginWrapper> wrapper =
                () -> new PluginWrapper(new DefaultPluginManager(copies), jar.descriptor(), jar.copy(), loader);
        return guard.call(
                "declarations",
                Guard.TIME_LIMIT,
                () -> Declarations.of(entries.createDeclaring(wrapper), guard, context));
    }

    private void unload(Loaded plugin) {
        try (Closeable _ = plugin.classes()) {
            PrivateFiles.delete(
                    loaded.isEmpty()
                            ? copies
                            : requireNonNull(plugin.jar().copy().getParent()));
        } catch (IOException _) {
            // The next daemon clears the folder.
        }
    }
}
