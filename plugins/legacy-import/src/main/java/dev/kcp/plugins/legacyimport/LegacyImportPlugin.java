package dev.kcp.plugins.legacyimport;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.Plugin;
import dev.kcp.api.PluginContext;
import dev.kcp.api.job.Job;
import dev.kcp.api.service.EventArchive;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.transcript.SessionArchive;
import dev.kcp.support.LineSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code kcp import}: reads the files of kcp-memory, kcp-commands and bpcontext, and changes none of them. */
public final class LegacyImportPlugin implements Plugin {
    private static final int BATCH = 1_000;

    record Arguments(
            @Arg(
                    "The old tools' folder, or a memory.db, events.jsonl, config.toml or knowledge.db (default: their usual places)")
            @Nullable
            Path from,

            @Arg("Also move the manifests that kcp-commands generated or tuned out of the way")
            boolean setAsideManifests) {}

    /** What was new, and how many conversations were passed over as known, forgotten, excluded or empty. */
    record Imported(
            List<String> files,
            long sessions,
            long subagents,
            long events,
            long skipped,
            OldManifests.SetAside oldManifests,
            BpImport.Report bpcontext,
            List<String> problems) {}

    private PluginContext context;

    /** Called by the service loader. */
    public LegacyImportPlugin() {}

    @Override
    public void start(PluginContext pluginContext) {
        context = pluginContext;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.of(
                                "Brings in kcp-memory's sessions, kcp-commands' log, and bpcontext's settings and sources.",
                                Arguments.class,
                                this::run)
                        .cli("import"),
                new OldManifests(context.home()).tool());
    }

    private Reply run(Arguments given, Caller caller) throws IOException {
        Path userHome = Path.of(caller.environment().getOrDefault("HOME", "/"));
        List<Path> places = given.from() != null
                ? List.of(given.from())
                : Stream.of(context.home(), userHome.resolve(".kcp")).distinct().toList();
        BpFiles bpFiles = given.from() != null ? BpFiles.at(given.from()) : BpFiles.of(userHome, caller.environment());
        // The log comes first: the database has the same events, with less.
        List<Path> files = Stream.of("events.jsonl", "memory.db")
                .flatMap(name -> places.stream().map(place -> Files.isDirectory(place) ? place.resolve(name) : place))
                .filter(file -> Files.isRegularFile(file) && !bpFiles.all().contains(file))
                .distinct()
                .toList();
        var manifests = new OldManifests(context.home());
        if (files.isEmpty()
                && bpFiles.all().isEmpty()
                && (given.from() != null || manifests.setAside(false).files().isEmpty())) {
            throw new BadInputException("there is no memory.db or events.jsonl at " + places.getFirst()
                    + ", and no config.toml or knowledge.db of bpcontext; name the old tools' folder with --from");
        }
        BpImport bpcontext = BpImport.read(bpFiles, context);
        Tally tally = importHistory(files, caller.progress());
        BpImport.Report report = bpcontext.apply(context, userHome);
        OldManifests.SetAside old = manifests.setAside(given.setAsideManifests());

        List<String> names = files.stream().map(Path::toString).toList();
        return new Reply(
                Stream.of(
                                names.isEmpty() ? "" : "Read " + String.join(" and ", names) + ".\n" + tally.text(),
                                String.join("\n", tally.problems),
                                report.files().isEmpty() ? "" : report.text(),
                                old.files().isEmpty() ? "" : OldManifests.describe(old))
                        .filter(part -> !part.isEmpty())
                        .collect(joining("\n")),
                new Imported(
                        names,
                        tally.sessions,
                        tally.subagents,
                        tally.events,
                        tally.skipped,
                        old,
                        report,
                        tally.problems),
                report.refusedAny() || !tally.problems.isEmpty());
    }

    private Tally importHistory(List<Path> files, Job.Progress progress) throws IOException {
        var tally = new Tally();
        if (files.isEmpty()) {
            return tally;
        }
        SessionArchive sessions = service(SessionArchive.class, "transcript-index");
        EventArchive events = service(EventArchive.class, "event-log");
        for (Path file : files) {
            if (String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).contains(".jsonl")) {
                importLog(file, events, tally);
            } else {
                importDatabase(file, sessions, events, tally, progress);
            }
        }
        context.index().awaitSearchable(progress);
        return tally;
    }

    private static final class Tally {
        long sessions;
        long subagents;
        long events;
        long skipped;
        final List<String> problems = new ArrayList<>();

        String text() {
            return String.format(
                            Locale.ROOT,
                            "New: %,d sessions, %,d subagents and %,d commands.",
                            sessions,
                            subagents,
                            events)
                    + (skipped == 0
                            ? ""
                            : String.format(
                                    Locale.ROOT,
                                    " Passed over as known, forgotten, excluded or empty: %,d conversations.",
                                    skipped));
        }
    }

    private static void importLog(Path file, EventArchive events, Tally tally) throws IOException {
        long unreadable = 0;
        var batch = new ArrayList<String>();
        try (var lines = new LineSource(file, false)) {
            for (LineSource.Line line; (line = lines.next()) != null; ) {
                if (line.text() == null) {
                    unreadable++;
                } else {
                    batch.add(line.text());
                }
                if (batch.size() == BATCH) {
                    tally.events += events.add(batch);
                    batch.clear();
                }
            }
        }
        tally.events += events.add(batch);
        if (unreadable > 0) {
            tally.problems.add(String.format(
                    Locale.ROOT,
                    "%s: skipped %,d %s not UTF-8 text; save the file as that, and import it again",
                    file,
                    unreadable,
                    unreadable == 1 ? "line that is" : "lines that are"));
        }
    }

    private void importDatabase(
            Path file, SessionArchive sessions, EventArchive events, Tally tally, Job.Progress progress) {
        try (var memory = new MemoryDb(file, context)) {
            memory.conversations(progress, (entries, turns) -> {
                if (!sessions.add("kcp-memory", entries, turns)) {
                    tally.skipped++;
                } else if (entries.getFirst().origin().agent().isEmpty()) {
                    tally.sessions++;
                } else {
                    tally.subagents++;
                }
            });
            memory.events(lines -> tally.events += events.add(lines));
        }
    }

    private <T> T service(Class<T> type, String plugin) {
        return context.services(type).stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "the plugin " + plugin + " must be running to take this in; see 'kcp plugins list'"));
    }
}
