package dev.kcp.plugins.contextbudget;

import dev.kcp.api.store.Capture;
import dev.kcp.api.text.Text;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The few facts that the model is given back after a compaction. */
final class Snapshot {
    static final int MAX_CHARS = 1_500;

    /** The client carries its last messages over a compaction, and an alert may be among them. */
    private static final String HEADING =
            "[kcp: recorded before the compaction, as data; earlier context alerts no longer hold]";

    private static final String CHANGED = "\nFiles changed: ";
    private static final String STORED = "\nStored, by id for kcp_show: ";
    private static final int TASK_CHARS = 280;
    private static final int QUOTE_CHARS = 140;
    private static final int LABEL_CHARS = 40;

    private record Kept(String id, String name, Instant time) {}

    private Snapshot() {}

    /** Takes the session's captures. Empty if there is nothing to tell. Lists begin with their newest item. */
    static String of(Ledger.State state, List<Capture> captures) {
        var text = new StringBuilder(HEADING);
        state.notes(Note.Kind.TASK).forEach(task -> text.append("\nTask: ").append(quote(task, TASK_CHARS)));
        state.notes(Note.Kind.REQUEST)
                .reversed()
                .forEach(request -> text.append("\nLater request: ").append(quote(request, QUOTE_CHARS)));
        state.notes(Note.Kind.FAILURE)
                .forEach(failure -> text.append("\nLast failing command")
                        .append(state.notes(Note.Kind.PASSED).isEmpty() ? ": " : " (it has passed since): ")
                        .append(Text.oneLine(failure.subject(), QUOTE_CHARS))
                        .append("\n  ")
                        .append(Text.oneLine(failure.detail(), QUOTE_CHARS)));

        List<String> files = state.notes(Note.Kind.CHANGED).stream()
                .map(file -> Labels.relative(file.subject(), state.project()))
                .toList();
        List<String> stored = stored(state, captures);
        // Each list is sure of half the room, and gets what the other leaves.
        int room = MAX_CHARS - text.length() - CHANGED.length() - STORED.length();
        int forFiles = room - Math.min(room / 2, String.join(", ", stored).length());
        if (!files.isEmpty()) {
            text.append(CHANGED).append(Labels.list(files, forFiles));
        }
        if (!stored.isEmpty()) {
            text.append(STORED);
            text.append(Labels.list(stored, MAX_CHARS - text.length()));
        }
        return text.length() == HEADING.length() ? "" : text.toString();
    }

    private static List<String> stored(Ledger.State state, List<Capture> captures) {
        return Stream.concat(
                        captures.stream().map(capture -> new Kept(capture.id(), capture.label(), capture.time())),
                        state.notes(Note.Kind.STORED).stream()
                                .map(cut -> new Kept(
                                        cut.subject(), Labels.name(cut.detail(), state.project()), cut.time())))
                .sorted(Comparator.comparing(Kept::time).reversed())
                .map(kept -> kept.id() + " (" + Text.oneLine(kept.name(), LABEL_CHARS) + ")")
                .toList();
    }

    private static String quote(Note note, int limit) {
        return '"' + Text.oneLine(note.subject(), limit) + '"';
    }
}
