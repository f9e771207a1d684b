package dev.kcp.plugins.transcriptindex;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.json.JsonValue;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.store.Database;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Route;
import dev.kcp.plugins.claudecode.ClaudeCodePlugin;
import dev.kcp.plugins.transcriptindex.scan.ScanReport;
import dev.kcp.plugins.transcriptindex.scan.ScanScheduler;
import dev.kcp.plugins.transcriptindex.store.Recorder;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** A home with agents' transcripts, and the plugins that read them. */
public final class History implements AutoCloseable {
    public static final Path PROJECT = Path.of("/project");

    private final TranscriptIndexPlugin plugin = new TranscriptIndexPlugin();
    public final FakeContext kcp =
            new FakeContext().start(new ClaudeCodePlugin()).start(plugin);
    public final Database database = databaseOf(kcp);
    private final ScanScheduler scans = new ScanScheduler(kcp, new Recorder(kcp, database));

    public static Database databaseOf(FakeContext kcp) {
        return TranscriptIndexPlugin.openSessions(kcp.storage());
    }

    public History() {
        kcp.variable("HOME", kcp.home().toString());
    }

    /** A session of Claude Code in {@link #PROJECT}. */
    public SessionFile session(String name) {
        return new SessionFile(kcp.json(), kcp.home().resolve(".claude"), name);
    }

    public void write(String name, String text) throws IOException {
        Path file = kcp.home().resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    public ScanReport scan() throws Exception {
        return scan(false, true);
    }

    /** Scans on this thread. */
    public ScanReport scan(boolean force, boolean withAgents) throws Exception {
        Future<ScanReport> report =
                scans.begin(new Caller(kcp.events().session(), kcp.environment()), force, withAgents);
        runScanJob();
        return report.get();
    }

    /** One turn of the job, as the daemon gives it each minute. */
    public void runScanJob() throws Exception {
        scans.job().task().run((_, _) -> {});
    }

    /** The stored text of a conversation; empty if there is none. */
    public String text(String key) {
        return Stream.iterate(1, part -> part + 1)
                .map(part -> kcp.index().get(key + ":" + part))
                .takeWhile(Optional::isPresent)
                .map(part -> part.orElseThrow().text())
                .collect(joining("\n"));
    }

    /** The ids of the parts that a search finds. */
    public List<String> search(String words) {
        return kcp.search().find(Query.of(words)).stream().map(Hit::id).toList();
    }

    /** Calls a tool by any of its names, with the defaults of the arguments that are not given. */
    public Reply call(String name, Map<String, ?> given) {
        Class<? extends Record> type = plugin.tools().stream()
                .filter(tool -> Stream.of(
                                tool.mcpName(), tool.command(), tool.route().map(Route::path))
                        .anyMatch(Optional.of(name)::equals))
                .findFirst()
                .orElseThrow()
                .arguments();
        var arguments = new HashMap<String, Object>(given);
        for (RecordComponent component : type.getRecordComponents()) {
            String fallback = component.getAnnotation(Arg.class).defaultValue();
            if (!fallback.isEmpty()) {
                arguments.putIfAbsent(
                        component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT), fallback);
            }
        }
        return kcp.call(name, kcp.json().read(kcp.json().write(arguments), type));
    }

    /** What a tool gives as {@code --json}. */
    public JsonValue data(String name, Map<String, ?> given) {
        return kcp.json().parse(kcp.json().write(call(name, given).data()));
    }

    public List<Route> routes() {
        return plugin.tools().stream().flatMap(tool -> tool.route().stream()).toList();
    }

    @Override
    public void close() {
        kcp.close();
    }
}
