package dev.kcp.plugins.transcriptindex.scan;

import static java.util.stream.Collectors.groupingBy;

import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.plugins.transcriptindex.store.OldReading;
import dev.kcp.plugins.transcriptindex.store.Recorder;
import dev.kcp.plugins.transcriptindex.store.Traces;
import dev.kcp.support.LineSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Looks through files before a new revision of their reader replaces what was stored from them. A conversation of which the
 * files lack something is kept, since kcp may have its only copy.
 */
final class Survey {
    /** A file names its session within this many characters. */
    private static final int HEAD_CHARS = 2_000;

    private record Evidence(Traces traces, Set<Transcript> files) {}

    private final OldReading old;
    private final Set<Recorder.Name> outdated;
    private final Map<Recorder.Name, Evidence> evidence = new HashMap<>();
    private final Set<Recorder.Name> withEntries = new HashSet<>();

    /** Subagents that were stored as sessions, and whose parents are forgotten. */
    private final Set<Recorder.Name> orphans = new HashSet<>();

    private Survey(OldReading old) {
        this.old = old;
        outdated = old.names();
    }

    /** Takes all the files that are due, since a conversation may span several. */
    static void run(Recorder recorder, List<Transcript> due) throws InterruptedException {
        Map<String, List<Transcript>> byReader = due.stream()
                .filter(file -> file.awaitsRevision(recorder))
                .collect(groupingBy(file -> file.reader().name()));
        for (List<Transcript> files : byReader.values()) {
            TranscriptReader reader = files.getFirst().reader();
            new Survey(recorder.oldReading(reader.name(), reader.revision())).settle(files);
        }
    }

    private void settle(List<Transcript> files) throws InterruptedException {
        if (outdated.isEmpty()) {
            return;
        }
        for (Transcript file : files) {
            gather(file);
        }
        for (Map.Entry<Recorder.Name, Evidence> found : evidence.entrySet()) {
            Recorder.Name name = found.getKey();
            Traces traces = found.getValue().traces();
            for (Transcript file : found.getValue().files()) {
                if (!traces.areAllMet()) {
                    forEachRecord(file, traces::meet);
                }
            }
            boolean hasEntries = withEntries.contains(name);
            if (orphans.contains(name) || (!hasEntries && traces.areAllMet() && traces.hasOnlyPrompts())) {
                old.removeSession(name.sessionId());
            } else if (hasEntries && !traces.areAllMet()) {
                old.keep(name);
            }
        }
    }

    private void gather(Transcript file) throws InterruptedException {
        var pass = new Gathering(file);
        if (forEachRecord(file, pass::add) && pass.isSilent) {
            // No entry tells whose file it is.
            outdated.stream()
                    .filter(name -> name.agentId().isEmpty() && pass.head.contains(name.sessionId()))
                    .forEach(name -> note(name, file));
        }
    }

    private Traces note(Recorder.Name name, Transcript file) {
        Evidence found = evidence.computeIfAbsent(name, _ -> new Evidence(old.traces(name), new HashSet<>()));
        found.files().add(file);
        return found.traces();
    }

    /** Returns whether the file could be read. If not, the scan says so. */
    private static boolean forEachRecord(Transcript file, Consumer<String> action) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException("the scan was stopped");
        }
        try (LineSource lines = file.open()) {
            for (LineSource.Line line = lines.next(); line != null; line = lines.next()) {
                String text = line.text();
                if (text != null && ScanPass.isRecord(text, line.ended())) {
                    action.accept(text);
                }
            }
            return true;
        } catch (StorageException e) {
            throw e;
        } catch (IOException | RuntimeException | LinkageError _) {
            return false;
        }
    }

    /** One pass over one file. */
    private final class Gathering {
        private final Transcript file;
        private TranscriptReader.@Nullable Parser parser;
        private String head = "";

        /** Whether the reader understands each record, and takes nothing from any. */
        private boolean isSilent = true;

        Gathering(Transcript file) {
            this.file = file;
        }

        void add(String record) {
            if (parser == null) {
                parser = file.reader().open(file.path());
                head = Text.truncate(record, HEAD_CHARS);
            }
            var entries = new ArrayList<Entry>();
            try {
                entries.addAll(parser.parse(record));
            } catch (RuntimeException | StackOverflowError _) {
                isSilent = false;
            }
            entries.forEach(this::add);
        }

        private void add(Entry entry) {
            isSilent = false;
            Origin origin = entry.origin();
            var asSession = new Recorder.Name(origin.agent(), "");
            for (Recorder.Name name : List.of(new Recorder.Name(origin.session(), origin.agent()), asSession)) {
                if (outdated.contains(name)) {
                    note(name, file).meet(entry, file.modified().toInstant());
                    if (withEntries.add(name) && name.equals(asSession) && old.isOfForgottenSession(origin)) {
                        orphans.add(name);
                    }
                }
            }
        }
    }
}
