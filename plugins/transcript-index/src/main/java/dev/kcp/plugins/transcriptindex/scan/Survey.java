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
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Replaces what an earlier revision of a reader stored, each conversation in one transaction and only after all its files
 * have been read. A conversation of which the files lack something is kept, since kcp may have its only copy.
 */
final class Survey {
    /** A file names its session within this many characters. */
    private static final int HEAD_CHARS = 2_000;

    /** The entries of a replacement are all in memory at once. */
    private static final int MAX_REPLACEMENT_CHARS = 16 << 20;

    /** What the files hold of a stored conversation, with its entries in each. */
    private record Evidence(Traces traces, Map<Transcript, Digest> files) {}

    /** The number of some entries, and a hash of their ids. */
    private record Digest(int count, int hash) {
        static final Digest EMPTY = new Digest(0, 0);

        Digest plus(Entry entry) {
            return new Digest(count + 1, 31 * hash + entry.id().hashCode());
        }

        boolean isStartOf(List<Entry> entries) {
            Digest start = EMPTY;
            for (Entry entry : entries.subList(0, Math.min(count, entries.size()))) {
                start = start.plus(entry);
            }
            return equals(start);
        }
    }

    private final Recorder recorder;
    private final OldReading old;
    private final Set<Recorder.Name> outdated;
    private final Map<Recorder.Name, Evidence> evidence = new LinkedHashMap<>();
    private final Set<Recorder.Name> withEntries = new HashSet<>();

    /** The parent of each subagent that was stored as a session. */
    private final Map<Recorder.Name, String> parents = new HashMap<>();

    /** Subagents that were stored as sessions, and whose parents are forgotten. */
    private final Set<Recorder.Name> orphans = new HashSet<>();

    /** The hashes of the records that the reader fails on. Their text would be missing from a replacement. */
    private final Set<Integer> faults = new HashSet<>();

    private Survey(Recorder recorder, OldReading old) {
        this.recorder = recorder;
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
            new Survey(recorder, recorder.oldReading(reader.name(), reader.revision())).settle(files);
        }
    }

    private void settle(List<Transcript> files) throws InterruptedException {
        if (outdated.isEmpty()) {
            return;
        }
        for (Transcript file : files) {
            gather(file);
        }
        // Subagents come first, while their parents still have the context that an earlier revision stored in both.
        for (Recorder.Name name : evidence.keySet().stream()
                .sorted(Comparator.comparing(name -> !parents.containsKey(name)))
                .toList()) {
            settle(name, Objects.requireNonNull(evidence.get(name)));
        }
    }

    private void settle(Recorder.Name name, Evidence found) throws InterruptedException {
        Traces traces = found.traces();
        for (Transcript file : found.files().keySet()) {
            if (!traces.areAllMet()) {
                forEachRecord(file, record -> {
                    if (!faults.contains(record.hashCode())) {
                        traces.meet(record);
                    }
                });
            }
        }
        boolean hasEntries = withEntries.contains(name);
        if (orphans.contains(name) || (!hasEntries && traces.areAllMet() && traces.hasOnlyContext())) {
            old.removeSession(name.sessionId());
        } else if (hasEntries && !(traces.areAllMet() && isCopyStored(name, traces) && tryToReplace(name, found))) {
            old.keep(name);
        }
    }

    /** A subagent's file may begin with a copy of the history above it, which its reader leaves out. */
    private boolean isCopyStored(Recorder.Name name, Traces traces) {
        String session = parents.get(name);
        if (session == null) {
            return true;
        }
        var parent = new Recorder.Name(session, "");
        Evidence ofParent = evidence.get(parent);
        return traces.isLeftOutTextIn(
                ofParent == null ? old.traces(parent) : ofParent.traces(),
                evidence.entrySet().stream()
                        .filter(other -> session.equals(parents.get(other.getKey())))
                        .map(other -> other.getValue().traces())
                        .toList());
    }

    /** A reader's fault, or an entry that cannot be stored, costs only the new reading. */
    private boolean tryToReplace(Recorder.Name name, Evidence found) throws InterruptedException {
        try {
            return replace(name, found);
        } catch (StorageException e) {
            throw e;
        } catch (RuntimeException | LinkageError _) {
            return false;
        }
    }

    /** Returns false, and changes nothing, if the conversation is too long or a file no longer yields what it did. */
    private boolean replace(Recorder.Name name, Evidence found) throws InterruptedException {
        var segments = new ArrayList<Recorder.Segment>();
        var collector = new Replacement(name);
        for (Map.Entry<Transcript, Digest> surveyed : found.files().entrySet()) {
            Transcript file = surveyed.getKey();
            Optional<List<Entry>> entries = collector.read(file).filter(surveyed.getValue()::isStartOf);
            if (entries.isEmpty()) {
                return false;
            }
            segments.add(new Recorder.Segment(
                    old.source(), old.revision(), entries.get(), file.modified().toInstant(), null));
        }
        segments.sort(Comparator.comparing(Survey::start));
        recorder.replace(segments);
        return true;
    }

    private static Instant start(Recorder.Segment segment) {
        return segment.entries().stream()
                .map(entry -> entry.origin().time())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(segment.time());
    }

    /** The names under which an entry's conversation may be stored. */
    private static List<Recorder.Name> names(Origin origin) {
        return List.of(new Recorder.Name(origin.session(), origin.agent()), new Recorder.Name(origin.agent(), ""));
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

    private Evidence note(Recorder.Name name, Transcript file) {
        Evidence found = evidence.computeIfAbsent(name, _ -> new Evidence(old.traces(name), new LinkedHashMap<>()));
        found.files().putIfAbsent(file, Digest.EMPTY);
        return found;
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

    /** Collects the entries of one conversation. */
    private static final class Replacement {
        private final Recorder.Name name;
        private long chars;

        Replacement(Recorder.Name name) {
            this.name = name;
        }

        /** Empty if the file cannot be read to its end, or the conversation has grown too long. */
        Optional<List<Entry>> read(Transcript file) throws InterruptedException {
            var entries = new ArrayList<Entry>();
            TranscriptReader.Parser parser = file.reader().open(file.path());
            boolean isRead = forEachRecord(file, record -> {
                try {
                    parser.parse(record).forEach(entry -> add(entry, entries));
                } catch (RuntimeException | StackOverflowError _) {
                    // The scan reports the record.
                }
            });
            return isRead && chars <= MAX_REPLACEMENT_CHARS ? Optional.of(entries) : Optional.empty();
        }

        private void add(Entry entry, List<Entry> entries) {
            if (chars <= MAX_REPLACEMENT_CHARS && names(entry.origin()).contains(name)) {
                entries.add(entry);
                // A record's text has all its fields.
                chars += entry.toString().length();
            }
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
                faults.add(record.hashCode());
            }
            entries.forEach(this::add);
        }

        private void add(Entry entry) {
            isSilent = false;
            Origin origin = entry.origin();
            for (Recorder.Name name : names(origin)) {
                if (outdated.contains(name)) {
                    Evidence found = note(name, file);
                    found.files().computeIfPresent(file, (_, digest) -> digest.plus(entry));
                    found.traces().meet(entry, file.modified().toInstant());
                    if (withEntries.add(name) && !name.sessionId().equals(origin.session())) {
                        parents.put(name, origin.session());
                        if (old.isOfForgottenSession(origin)) {
                            orphans.add(name);
                        }
                    }
                }
            }
        }
    }
}
