package dev.kcp.plugins.legacyimport;

import dev.kcp.api.PluginContext;
import dev.kcp.api.job.Job;
import dev.kcp.api.service.EventArchive;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.transcript.SessionArchive;
import dev.kcp.support.LineSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** One import of kcp-commands' log and kcp-memory's database, into the plugins that keep commands and sessions. */
final class HistoryImport {
    static final String DATABASE = "memory.db";
    private static final String LOG = "events.jsonl";
    private static final int BATCH_LINES = 1_000;

    /** How much was new, how many conversations were passed over, and what could not be read. */
    record Counts(long sessions, long subagents, long events, long skipped, List<String> problems) {}

    private final PluginContext context;
    private final SessionArchive sessionArchive;
    private final EventArchive eventArchive;
    private final List<String> problems = new ArrayList<>();
    private long sessions;
    private long subagents;
    private long events;
    private long skipped;

    private HistoryImport(PluginContext context) {
        this.context = context;
        sessionArchive = service(context, SessionArchive.class, "transcript-index");
        eventArchive = service(context, EventArchive.class, "event-log");
    }

    /** Finds the files in some folders, or takes a file as given. Logs come first, since a database has the same events with fewer fields. */
    static List<Path> filesAt(List<Path> places) {
        return Stream.of(LOG, DATABASE)
                .flatMap(name -> places.stream().map(place -> Files.isDirectory(place) ? place.resolve(name) : place))
                .filter(Files::isRegularFile)
                .distinct()
                .toList();
    }

    /** Imports the files, and returns once search finds what was new. */
    static Counts run(List<Path> files, PluginContext context, Job.Progress progress) throws IOException {
        return files.isEmpty()
                ? new Counts(0, 0, 0, 0, List.of())
                : new HistoryImport(context).importAll(files, progress);
    }

    private Counts importAll(List<Path> files, Job.Progress progress) throws IOException {
        for (Path file : files) {
            // A rotated or copied log has a further ending, as in events.jsonl.1.
            if (String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).contains(".jsonl")) {
                importLog(file);
            } else {
                importDatabase(file, progress);
            }
        }
        context.index().awaitSearchable(progress);
        return new Counts(sessions, subagents, events, skipped, List.copyOf(problems));
    }

    private void importLog(Path file) throws IOException {
        long unreadable = 0;
        var batch = new ArrayList<String>();
        try (var lines = new LineSource(file, false)) {
            for (LineSource.Line line; (line = lines.next()) != null; ) {
                if (line.text() == null) {
                    unreadable++;
                } else {
                    batch.add(line.text());
                }
                if (batch.size() == BATCH_LINES) {
                    events += eventArchive.add(batch);
                    batch.clear();
                }
            }
        }
        events += eventArchive.add(batch);
        if (unreadable > 0) {
            problems.add(file + ": skipped " + Text.count(unreadable, "line that is", "lines that are")
                    + " not UTF-8 text; save the file as that, and import it again");
        }
    }

    private void importDatabase(Path file, Job.Progress progress) {
        try (var memory = new MemoryDb(file, context)) {
            memory.conversations(progress, (entries, turns) -> {
                if (!sessionArchive.add("kcp-memory", entries, turns)) {
                    skipped++;
                } else if (entries.getFirst().origin().agent().isEmpty()) {
                    sessions++;
                } else {
                    subagents++;
                }
            });
            memory.events(lines -> events += eventArchive.add(lines));
        }
    }

    private static <T> T service(PluginContext context, Class<T> type, String plugin) {
        return context.services(type).stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "the plugin " + plugin + " must be running to take this in; see 'kcp plugins list'"));
    }
}
