package dev.kcp.testkit;

import dev.kcp.api.Json;
import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.config.Config;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.FoldCheck;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.monitor.Monitor;
import dev.kcp.api.project.Project;
import dev.kcp.api.project.Projects;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.Search;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.service.Forgetter;
import dev.kcp.api.service.Service;
import dev.kcp.api.store.Captures;
import dev.kcp.api.store.Storage;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.api.tool.Reply;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/**
 * A context that works, in memory, and runs the plugins that are started in it.
 *
 * <pre>{@code
 * @AutoClose
 * final FakeContext kcp = new FakeContext().start(new TeamPlugin());
 * }</pre>
 *
 * <p>Nothing happens by itself: the clock stands still, and a job runs only when a test or a search asks. A plugin's code
 * runs on the caller's thread without a deadline, and what kcp would count as a fault is thrown. Unlike kcp, it masks no
 * secrets, has no permission rules, counts four characters as a token, and searches by whole words alone. It keeps no
 * vectors unless a plugin's store does. It is safe to use from any thread.
 */
public final class FakeContext implements PluginContext, AutoCloseable {
    private static final Session SESSION = new Session("session-1", null, Path.of("/project"), null);

    private final Folder home;
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2026-01-01T00:00:00Z"));
    private final List<Plugin> plugins = new CopyOnWriteArrayList<>();
    private final List<Service<?>> services = new CopyOnWriteArrayList<>();
    private final Map<String, String> environment = new ConcurrentHashMap<>();
    private final Settings settings = new Settings();
    private final Stages stages = new Stages(settings);
    private final Jobs jobs = new Jobs(now::get);
    private final Tools tools = new Tools();
    private final Archive archive = new Archive();
    private final FakeIndex index = new FakeIndex(this, archive, jobs);
    private final FakeCaptures captures = new FakeCaptures(this, archive);
    private final FakeSearch search = new FakeSearch(this, archive, index, jobs);

    /** With a temporary home, which {@link #close} deletes. */
    public FakeContext() {
        home = Folder.temporary();
    }

    /** With a folder of the test's as {@link #home}. */
    public FakeContext(Path home) {
        this.home = new Folder(home, false);
    }

    /** Starts a plugin and takes what it contributes. Several may be started; the services of the first come first. */
    public FakeContext start(Plugin plugin) {
        Unchecked.run(() -> plugin.start(this));
        plugins.add(plugin);
        settings.declare(plugin.settings());
        services.addAll(plugin.services());
        stages.add(plugin.stages());
        tools.add(plugin.tools());
        jobs.add(plugin.jobs());
        return this;
    }

    /**
     * Sets a key as {@code kcp config set} does, before a plugin's start or after it. Of kcp's own keys it
     * knows {@code pipeline.swap}, without which a {@linkplain Stage#onlyWhenSwappedIn standby stage} does not run.
     *
     * @throws IllegalArgumentException if a plugin has started, and none declares the key or the value breaks its rule
     */
    public FakeContext set(String key, String... values) {
        settings.set(key, List.of(values), !plugins.isEmpty());
        return this;
    }

    /** Offers a service, as another plugin would. */
    public <T> FakeContext offer(Class<T> type, T provider) {
        services.add(new Service<>(type, provider));
        return this;
    }

    /** Sets a variable of {@link #environment}, which is otherwise empty. */
    public FakeContext variable(String name, String value) {
        environment.put(name, value);
        return this;
    }

    /** Moves the clock on. */
    public void advance(Duration time) {
        now.updateAndGet(before -> before.plus(time));
    }

    /** Makes the events of the session {@code session-1}, which works in {@code /project}. */
    public Events events() {
        return new Events(SESSION, clock());
    }

    /** Runs an event's stages in their order, and returns the context that they add. */
    public List<String> raise(HookEvent event) {
        return stages.run(event).context();
    }

    /** Passes output through the stages, and returns what is left of it, without the line that names the original. */
    public String shape(ToolOutput output) {
        return ((ToolOutput) stages.run(output).event()).text();
    }

    /**
     * Whether a stage asks for a fold.
     *
     * @since 1.1
     */
    public boolean foldsNow(FoldCheck check) {
        return stages.run(check).outcomes().stream().anyMatch(Outcome::foldsNow);
    }

    /**
     * The stubs that the stages propose, by the id of the call. Unlike kcp, it refuses none, and raises no {@code Folded}.
     *
     * @since 1.1
     */
    public Map<String, String> stubs(Fold fold) {
        var stubs = new HashMap<String, String>();
        stages.run(fold).outcomes().forEach(outcome -> stubs.putAll(outcome.stubs()));
        return Map.copyOf(stubs);
    }

    /** Runs each job that has not run yet, was woken, or is due by the clock. */
    public void runJobs() {
        jobs.runDue();
    }

    /** Calls a tool from the session of {@link #events}, by its MCP name, its command's words or its route's path. */
    public Reply call(String tool, Record arguments) {
        return call(tool, arguments, new Caller(SESSION, Map.of()));
    }

    /** Calls a tool as any caller. */
    public Reply call(String tool, Record arguments, Caller caller) {
        return tools.call(tool, arguments, caller);
    }

    /** Does what {@code kcp forget} does for a session: refuses it, calls each {@link Forgetter}, and deletes its rows and documents. */
    public void forget(String sessionId) {
        archive.refuse(sessionId);
        services(Forgetter.class).forEach(forgetter -> Unchecked.run(forgetter::prepare));
        archive.purge(sessionId);
        index.erase();
        services(Forgetter.class).forEach(forgetter -> Unchecked.call(forgetter::finish));
    }

    /** Stops the plugins, and drops what they stored. */
    @Override
    public void close() {
        try (home;
                archive) {
            while (!plugins.isEmpty()) {
                Unchecked.run(plugins.removeLast()::stop);
            }
        }
    }

    @Override
    public Path home() {
        return home.path();
    }

    @Override
    public Config config() {
        return settings;
    }

    @Override
    public Map<String, String> environment() {
        return Map.copyOf(environment);
    }

    @Override
    public InstantSource clock() {
        return now::get;
    }

    @Override
    public System.Logger log() {
        return System.getLogger("plugin");
    }

    @Override
    public Storage storage() {
        return new FakeStorage(this, archive);
    }

    @Override
    public Captures captures() {
        return captures;
    }

    @Override
    public Index index() {
        return index;
    }

    @Override
    public Search search() {
        return search;
    }

    @Override
    public Projects projects() {
        return folder -> {
            Path root = Stream.iterate(folder, above -> above != null, Path::getParent)
                    .filter(above -> Files.exists(above.resolve(".git")))
                    .findFirst()
                    .orElse(folder);
            return new Project(root, Set.of(root));
        };
    }

    @Override
    public String shorten(Session session, String command, String output, int exitCode) {
        String shown = preview(session, command, output, exitCode);
        if (shown.equals(output) || !archive.admits(session.id())) {
            return output;
        }
        return shown + (shown.endsWith("\n") ? "" : "\n") + "[kcp: Full text: the tool kcp_show, or kcp show "
                + storage().keepOriginal(session, command, output) + "]";
    }

    @Override
    public String preview(Session session, String command, String output, int exitCode) {
        return shape(events().in(session).output(Events.bash(command), output, exitCode));
    }

    @Override
    public long tokens(String text) {
        return Math.ceilDiv(text.length(), 4);
    }

    /** No rules, unless the test {@linkplain #offer offers} its own. */
    @Override
    public Permissions permissions(Caller caller) {
        return services(Permissions.class).stream().findFirst().orElseGet(NoRules::new);
    }

    /** Everything is visible, unless the test {@linkplain #offer offers} rules of its own. */
    @Override
    public Visibility visibility(Caller caller) {
        return services(Visibility.class).stream().findFirst().orElseGet(() -> new Visibility() {
            @Override
            public Optional<Document> of(Document document) {
                return Optional.of(document);
            }

            @Override
            public boolean allows(Path file) {
                return true;
            }
        });
    }

    @Override
    public Json json() {
        return FakeJson.SHARED;
    }

    @Override
    public <T> List<T> services(Class<T> type) {
        return services.stream()
                .filter(service -> service.type().equals(type) && service.isOffered(settings))
                .map(service -> type.cast(service.provider()))
                .toList();
    }

    @Override
    public void wake(String job) {
        jobs.wake(job);
    }

    /** One that has seen nothing, unless the test {@linkplain #offer offers} its own. */
    @Override
    public Monitor monitor() {
        return services(Monitor.class).stream().findFirst().orElseGet(IdleMonitor::new);
    }

    /** An address of the right form. No port is opened. */
    @Override
    public URI visit(String site) {
        return URI.create("http://127.0.0.1:1/" + site + "/#ticket=fake");
    }

    Stages stages() {
        return stages;
    }

    Settings settings() {
        return settings;
    }

    Archive archive() {
        return archive;
    }

    FakeSearch fakeSearch() {
        return search;
    }
}
