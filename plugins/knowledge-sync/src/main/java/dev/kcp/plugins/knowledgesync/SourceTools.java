package dev.kcp.plugins.knowledgesync;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.service.SourceRegistry;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.ToolHint;
import dev.kcp.api.tool.View;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands {@code kcp knowledge add}, {@code sync}, {@code status} and {@code remove}, and their MCP tools. */
record SourceTools(PluginContext context, SourceTable sources, SyncScheduler scheduler, SourceRegistrar registrar) {
    record Add(
            @Arg(value = "The folder", positional = true, obvious = true)
            String path,

            @Arg(value = "A name for it; by default the folder's", shortName = "-l", obvious = true) @Nullable
            String label,

            @Arg(value = "Such as **/*.md", shortName = "-g") @Nullable
            String glob,

            @Arg(value = "Of frontmatter, wikilinks and folder_tags, or none; by default all", unlisted = true)
            List<String> enrichments) {}

    record SyncArguments(
            @Arg(value = "Only this source", shortName = "-l", obvious = true) @Nullable
            String label) {}

    record Remove(@Arg(value = "The source", obvious = true) String label) {}

    record RemoveCommand(
            @Arg(value = "The source's label", positional = true) @Nullable
            String source,

            @Arg(value = "The same", shortName = "-l") @Nullable
            String label) {}

    record NoArguments() {}

    /** One sync, as {@code --json} prints it. */
    record Synced(
            String label,
            String path,
            long files,
            int added,
            int changed,
            int removed,
            int withheld,
            String failure,
            List<FileProblem> problems) {}

    List<Tool<?>> tools() {
        String add = "Registers a folder or Obsidian vault, and keeps it searchable.";
        String remove = "Takes a registered folder out of the index. Its files stay.";
        return List.of(
                Tool.of(add, Add.class, this::add)
                        .cli("knowledge add")
                        .mcp("kcp_knowledge_add")
                        .hinting(ToolHint.ADDITIVE, ToolHint.IDEMPOTENT, ToolHint.CLOSED_WORLD)
                        .alias("bpx_knowledge_add"),
                Tool.of("Reads the changes in registered folders now.", SyncArguments.class, this::sync)
                        .cli("knowledge sync")
                        .mcp("kcp_knowledge_sync")
                        .hinting(ToolHint.ADDITIVE, ToolHint.IDEMPOTENT, ToolHint.CLOSED_WORLD)
                        .alias("bpx_knowledge_sync"),
                Tool.of("Lists the registered folders.", NoArguments.class, (_, caller) -> status(caller))
                        .cli("knowledge status")
                        .mcp("kcp_knowledge_status")
                        .alias("bpx_knowledge_status")
                        .readOnly(),
                Tool.of(
                                remove,
                                RemoveCommand.class,
                                (given, caller) ->
                                        remove(given.source() == null ? given.label() : given.source(), caller))
                        .cli("knowledge remove"),
                Tool.of(remove, Remove.class, (given, caller) -> remove(given.label(), caller))
                        .mcp("kcp_knowledge_remove")
                        .hinting(ToolHint.IDEMPOTENT, ToolHint.CLOSED_WORLD)
                        .alias("bpx_knowledge_remove"));
    }

    private Reply add(Add given, Caller caller) throws InterruptedException {
        scheduler.checkEnabled();
        if (given.path().isBlank() || given.path().indexOf('\0') >= 0) {
            throw new BadInputException("'path' must be a folder's path");
        }
        Path named = resolve(given.path(), caller);
        if (caller.isAgent()) {
            context.permissions(caller)
                    .refusing(ToolCall.read(named.toString()))
                    .ifPresent(rule -> {
                        throw new BadInputException(named + " is covered by " + rule
                                + ", so it was not added; the user can add it in a terminal");
                    });
        }
        if (!Files.isDirectory(named)) {
            throw new BadInputException(Printable.line(named.toString())
                    + (Files.exists(named)
                            ? " is a file; give its folder, and its name as the glob"
                            : " does not exist"));
        }
        String label =
                given.label() == null || given.label().isBlank() ? String.valueOf(named.getFileName()) : given.label();

        SyncResult report = scheduler.sync(
                () -> {
                    registrar.register(
                            new SourceRegistry.Source(
                                    label, named, requireNonNullElse(given.glob(), ""), given.enrichments()),
                            ReadRules.folderOf(caller));
                    return sources.named(label);
                },
                caller);
        context.index().awaitSearchable(caller.progress().ofStep(2, 2));
        Source source = sources.named(label);
        SourceStatus status = scheduler.status(source, context.visibility(caller)::allows);
        String overlaps = sources.all().stream()
                .filter(other -> other.id() != source.id()
                        && (other.folder().startsWith(source.folder())
                                || source.folder().startsWith(other.folder())))
                .map(other -> "\n  Its folder overlaps that of '" + other.label() + "'; a file in both is found twice.")
                .collect(joining());
        return new Reply(
                describe(status, report) + overlaps,
                synced(status, report),
                !report.failure().isEmpty());
    }

    private Reply sync(SyncArguments given, Caller caller) throws InterruptedException {
        scheduler.checkEnabled();
        var text = new StringJoiner("\n").setEmptyValue(SearchTool.NO_SOURCES);
        var all = new ArrayList<Synced>();
        List<Source> named = given.label() == null || given.label().isBlank()
                ? sources.all()
                : List.of(sources.named(given.label()));
        named.forEach(source -> checkMayRead(source, caller));
        for (Source source : named) {
            SyncResult report = scheduler.sync(() -> sources.named(source.label()), caller);
            SourceStatus status = scheduler.status(source, context.visibility(caller)::allows);
            text.add(describe(status, report));
            all.add(synced(status, report));
        }
        context.index().awaitSearchable(caller.progress().ofStep(2, 2));
        return new Reply(
                text.toString(),
                all,
                all.stream().anyMatch(one -> !one.failure().isEmpty()));
    }

    /**
     * An agent may be refused all reading, though no rule covers the path. Its sync would leave each changed file out for
     * good, as one under a rule.
     */
    private void checkMayRead(Source source, Caller caller) {
        if (!caller.isAgent()) {
            return;
        }
        Permissions rules = context.permissions(caller);
        rules.refusing(ToolCall.read(source.folder().toString()))
                .filter(_ -> rules.refusingRead(source.folder()).isEmpty())
                .ifPresent(rule -> {
                    throw new BadInputException("reading the source '" + source.label() + "' falls under " + rule
                            + ", so nothing was synced; the user can sync it in a terminal");
                });
    }

    private Reply status(Caller caller) throws InterruptedException {
        scheduler.refresh(caller.progress());
        List<SourceStatus> all = sources.all().stream()
                .map(source -> scheduler.status(source, context.visibility(caller)::allows))
                .toList();
        var text = new StringJoiner("\n").setEmptyValue(SearchTool.NO_SOURCES);
        for (SourceStatus status : all) {
            text.add(Stream.of(
                                    status.label(),
                                    Printable.line(status.path()),
                                    status.glob(),
                                    Text.count(status.files(), "file"),
                                    status.lastSync() == null
                                            ? "not read yet"
                                            : "walked " + Times.minute(status.lastSync()),
                                    String.join(",", status.enrichments()))
                            .filter(part -> !part.isEmpty())
                            .collect(joining("  "))
                    + status.problemLines());
        }
        var views = new ArrayList<>(SourceStatus.views(all));
        if (!context.config().get(SyncScheduler.ENABLED)) {
            String off = "Nothing is synced while knowledge.enabled is false.";
            text.add(off);
            views.add(new View.Note(off));
        }
        var reply = new Reply(text.toString(), all);
        return all.isEmpty() ? reply : reply.shownAs(views.toArray(View[]::new));
    }

    private Reply remove(@Nullable String label, Caller caller) throws InterruptedException {
        if (label == null) {
            throw new BadInputException("name the source to remove; 'kcp knowledge status' lists the labels");
        }
        Source source = sources.named(label);
        SourceStatus status = scheduler.status(source, context.visibility(caller)::allows);
        scheduler.remove(source);
        return new Reply(
                "Removed '" + source.label() + "' and its " + Text.count(status.files(), "file") + " from the index. "
                        + Printable.line(status.path()) + " is as it was.",
                status);
    }

    /**
     * Resolves a path from the caller's folder. It expands {@code ~}, since a model's path has passed through no shell.
     */
    private static Path resolve(String path, Caller caller) {
        String home = caller.environment().get("HOME");
        return caller.folder()
                .resolve(home != null && (path + "/").startsWith("~/") ? home + path.substring(1) : path)
                .normalize();
    }

    private static Synced synced(SourceStatus status, SyncResult report) {
        return new Synced(
                status.label(),
                status.path(),
                status.files(),
                report.added(),
                report.changed(),
                report.removed(),
                report.withheld(),
                report.failure(),
                status.problems());
    }

    private static String describe(SourceStatus status, SyncResult report) {
        return String.format(
                        Locale.ROOT,
                        "%s: %s indexed (%,d new, %,d changed, %,d removed)",
                        status.label(),
                        Text.count(status.files(), "file"),
                        report.added(),
                        report.changed(),
                        report.removed())
                + (report.withheld() == 0
                        ? ""
                        : "\n  " + Text.count(report.withheld(), "file")
                                + " left out by a Read rule, privacy.exclude or kcp forget.")
                + status.problemLines();
    }
}
