package dev.kcp.plugins.contextbudget;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.hook.Session;
import dev.kcp.api.transcript.ContextReader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What is known of one context. All its text is masked. One thread at a time may use it; see {@link Ledgers}. */
final class Ledger {
    private static final int MAX_SOURCES = 200;
    private static final int MAX_UNREPORTED = 32;

    /** The agent is empty for the main conversation. */
    record Key(String sessionId, String agentId) {
        static Key of(Session session) {
            return new Key(session.id(), requireNonNullElse(session.agentId(), ""));
        }
    }

    /**
     * A ledger at one moment.
     *
     * @param project the folder in which the context began
     * @param transcript empty if the client named none
     * @param snapshot empty unless a compaction is under way
     */
    record State(
            Key key,
            String project,
            String transcript,
            Instant updated,
            Gauge gauge,
            String snapshot,
            List<Source> sources,
            List<Note> notes) {
        static State empty(Key key, String project, Instant time) {
            return new State(key, project, "", time, Gauge.EMPTY, "", List.of(), List.of());
        }

        /** Newest first. */
        List<Note> notes(Note.Kind kind) {
            return notes.reversed().stream().filter(note -> note.kind() == kind).toList();
        }
    }

    private final Key key;
    private final String project;
    private final Map<String, Source> sources = new HashMap<>();
    private final List<Note> notes;
    private String transcript;
    private long offset;
    private Instant updated;
    private Gauge gauge;
    private String snapshot;
    private boolean hooked;

    /** The sources of the latest replies that were entered without a hook, which may yet report them. */
    private final Deque<String> unreported = new ArrayDeque<>();

    Ledger(State state) {
        key = state.key();
        project = state.project();
        transcript = state.transcript();
        updated = state.updated();
        gauge = state.gauge();
        snapshot = state.snapshot();
        state.sources().forEach(source -> sources.merge(source.name(), source, Source::plus));
        notes = new ArrayList<>(state.notes());
    }

    State state() {
        return new State(
                key, project, transcript, updated, gauge, snapshot, List.copyOf(sources.values()), List.copyOf(notes));
    }

    String project() {
        return project;
    }

    Instant updated() {
        return updated;
    }

    Gauge gauge() {
        return gauge;
    }

    /** Marks it as in use by this session now. */
    void touch(Session session, Instant now) {
        updated = now;
        String named = Objects.toString(session.transcript(), transcript);
        if (!named.equals(transcript)) {
            transcript = named;
            offset = 0;
        }
    }

    /** Whether hooks report this context's calls. Only a hook names a transcript, and that outlasts a restart. */
    boolean isHooked() {
        return hooked || !transcript.isEmpty();
    }

    void markHooked() {
        hooked = true;
    }

    /** Notes that a reply is entered before any hook has reported it. */
    void expectReport(String source) {
        unreported.addLast(source);
        if (unreported.size() > MAX_UNREPORTED) {
            unreported.removeFirst();
        }
    }

    /** Whether the call that a hook reports is entered already. */
    boolean takeReport(String source) {
        return unreported.remove(source);
    }

    /** Takes in what the client has added to the transcript. The client writes late, so some of it may be outdated. */
    void catchUp(List<ContextReader> readers) {
        if (transcript.isEmpty()) {
            return;
        }
        var session = new Session(
                key.sessionId(), key.agentId().isEmpty() ? null : key.agentId(), Path.of(project), Path.of(transcript));
        for (ContextReader reader : readers) {
            Optional<ContextReader.Update> update = reader.read(session, offset);
            if (update.isPresent()) {
                apply(update.get());
                return;
            }
        }
    }

    private void apply(ContextReader.Update update) {
        offset = update.offset();
        Instant compaction = update.compaction();
        if (compaction != null && compaction.isAfter(gauge.since())) {
            compacted(compaction);
        }
        ContextReader.Usage usage = update.usage();
        if (usage != null && !requireNonNullElse(usage.time(), Instant.MAX).isBefore(gauge.since())) {
            gauge = gauge.withReport(usage.tokens());
        }
    }

    void change(UnaryOperator<Gauge> change) {
        gauge = change.apply(gauge);
    }

    void compacted(Instant time) {
        gauge = gauge.compacted(time);
        sources.values().removeIf(source -> !source.time().isAfter(time));
    }

    /** Takes the tokens that a fold has freed, by source. The client records a fold as a compaction, which is then in the past. */
    void folded(Map<String, Long> freed) {
        gauge = gauge.folded(freed.values().stream().mapToLong(Long::longValue).sum(), updated);
        freed.forEach((name, tokens) ->
                sources.computeIfPresent(name, (_, source) -> source.tokens() > tokens ? source.minus(tokens) : null));
    }

    /** When there are too many, the smallest goes: it would never be named. */
    void add(Source source) {
        if (sources.size() >= MAX_SOURCES && !sources.containsKey(source.name())) {
            sources.remove(Collections.min(sources.values(), Comparator.comparingLong(Source::tokens))
                    .name());
        }
        sources.merge(source.name(), source, Source::plus);
    }

    void add(Note note) {
        notes.removeIf(old -> old.kind() == note.kind() && old.subject().equals(note.subject()));
        notes.add(note);
        List<Note> alike =
                notes.stream().filter(old -> old.kind() == note.kind()).toList();
        if (alike.size() > note.kind().limit) {
            notes.remove(alike.getFirst());
        }
    }

    /** The oldest of that kind. */
    Optional<Note> note(Note.Kind kind) {
        for (Note note : notes) {
            if (note.kind() == kind) {
                return Optional.of(note);
            }
        }
        return Optional.empty();
    }

    void drop(Note.Kind kind) {
        notes.removeIf(note -> note.kind() == kind);
    }

    /** Returns the snapshot that it held before. */
    String swapSnapshot(String text) {
        String before = snapshot;
        snapshot = text;
        return before;
    }
}
