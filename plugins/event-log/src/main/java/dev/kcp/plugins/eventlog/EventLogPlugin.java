package dev.kcp.plugins.eventlog;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.Stage;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.job.Job;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.OwnedCollection;
import dev.kcp.api.search.Provenance;
import dev.kcp.api.service.EventArchive;
import dev.kcp.api.service.Repairer;
import dev.kcp.api.service.Service;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.api.tool.Tool;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Logs every shell command with its outcome. The hook only queues; one job writes the file and another reads it back. */
public final class EventLogPlugin implements Plugin {
    static final String FILE = "events.jsonl";
    static final String COLLECTION = "events";

    private static final String WRITE = "write-events";

    private PluginContext context;
    private EventWriter writer;
    private EventImporter importer;

    /** Called by the service loader. */
    public EventLogPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
        context.storage().markNotUserText(FILE, "type", "ts", "tool", "tool_use_id", "status", "output_id");
        context.storage().markNotUserText(COLLECTION, "tool", "status", "output_id");
        context.storage().markNotUserText("event_log_calls", "pair_key", "document_id");
        context.storage().markNotUserText("event_log_runs", "document_id");
        writer = new EventWriter(pluginContext);
        importer = new EventImporter(pluginContext);
        writer.resume(importer.lastEvents());
    }

    @Override
    public List<OwnedFile> files() {
        return List.of(OwnedFile.named(FILE, OwnedFile.Role.DATA).withLineFields("project_dir", "ts"));
    }

    @Override
    public List<Stage<?>> stages() {
        return List.of(
                new Stage<>("log-call", PreToolUse.class, 500, event -> log(event.session(), event.call(), null)),
                new Stage<>(
                        "log-outcome",
                        PostToolUse.class,
                        500,
                        event -> log(event.session(), event.call(), event.result())),
                new Stage<>(
                        "log-outcome",
                        PostToolUseFailure.class,
                        500,
                        event -> log(event.session(), event.call(), event.result())));
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                new Job(WRITE, Duration.ofSeconds(10), false, _ -> writer.flush()),
                new Job("index-events", Duration.ofSeconds(10), true, this::catchUp));
    }

    @Override
    public List<OwnedCollection> collections() {
        return List.of(new OwnedCollection(COLLECTION, true));
    }

    @Override
    public List<CommandHelp> help() {
        return List.of(
                CommandHelp.of(
                        "events",
                        CommandHelp.Section.RECALL,
                        "Searches the shell commands that were run.",
                        "kcp events search docker compose"),
                CommandHelp.of(
                        "analyze",
                        CommandHelp.Section.INSPECT,
                        "Ranks manifests by the trouble with their commands.",
                        "kcp analyze --since 7 --top 5"));
    }

    @Override
    public List<Tool<?>> tools() {
        return Stream.concat(
                        Stream.<Tool<?>>of(
                                new EventSearch(context).tool(), new EventRoute(new EventSearch(context)).tool()),
                        new AnalyzeTool(context, importer.database(), this::catchUp).tools().stream())
                .toList();
    }

    @Override
    public List<Service<?>> services() {
        return List.of(
                new Service<EventArchive>(EventArchive.class, importer::add),
                new Service<Provenance>(Provenance.class, EventLogPlugin::provenance),
                new Service<Repairer>(Repairer.class, importer::startOver));
    }

    @Override
    public void stop() {
        writer.flush();
    }

    /** Attributes an event's whole text, its command and the start of its output, to that command. */
    private static List<Provenance.Span> provenance(Document document) {
        return document.collection().equals(COLLECTION)
                ? List.of(new Provenance.Span(0, document.text().length(), ToolCall.shell(document.text())))
                : List.of();
    }

    private void catchUp(Job.Progress progress) throws IOException {
        try {
            writer.flush();
        } finally {
            importer.catchUp(progress);
        }
    }

    private Outcome log(Session session, ToolCall call, @Nullable ToolResult result) {
        call.bashCommand().filter(_ -> !session.isReplay()).ifPresent(command -> {
            writer.queue(session, call.id(), command, result);
            context.wake(WRITE);
        });
        return Outcome.none();
    }
}
