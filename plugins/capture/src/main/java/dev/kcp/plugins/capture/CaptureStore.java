package dev.kcp.plugins.capture;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Chunk;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Query;
import dev.kcp.api.store.Capture;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.folders.TextFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Stores captures, and says what became of each. */
record CaptureStore(PluginContext context) {
    private static final String COLLECTION = "outputs";
    private static final String STORED_BY = "stored_by";
    private static final Duration INDEXING_TIMEOUT = Duration.ofSeconds(30);
    private static final int MAX_OUTLINE_TITLES = 10;
    private static final int MAX_TITLE_CHARS = 30;

    /**
     * A capture, as {@code --json} prints it.
     *
     * @param id empty if it was not stored
     * @param note what the reader is told
     */
    record Stored(String id, String label, long bytes, int chunks, String note) {}

    int maxBytes() {
        return context.config().get(CapturePlugin.MAX_MB) << 20;
    }

    /** The runtime reads the title as a command line, to tell which files the output came from. */
    static Capture.Draft ofOutput(Session session, String label, String command, String text) {
        return new Capture.Draft(
                COLLECTION, label, command, text, session.folder() + "\0" + label, Map.of("format", "text"));
    }

    /** A note is permanent, since kcp may have the only copy. */
    static Capture.Draft ofNote(Session session, String label, String text, String format) {
        return new Capture.Draft(
                COLLECTION, label, label, text, session.folder() + "\0" + label, Map.of("format", format), true);
    }

    static Capture.Draft ofFolderFile(Path file, String label, String text) {
        return ofFile(file, label, text, Map.of());
    }

    static Capture.Draft ofNamedFile(Path file, String label, String text) {
        return ofFile(file, label, text, Map.of(STORED_BY, "execute-file"));
    }

    /** Whether the user named this file, as opposed to its folder. */
    static boolean wasNamed(Document file) {
        return file.fields().containsKey(STORED_BY);
    }

    /** A file's label is also its title, which rules out most other captures without loading their text. */
    static boolean mayBeFile(Capture capture) {
        return capture.collection().equals(COLLECTION)
                && Text.oneLine(capture.title(), 100).equals(Text.oneLine(capture.label(), 100));
    }

    private static Capture.Draft ofFile(Path file, String label, String text, Map<String, String> more) {
        var fields = new HashMap<>(more);
        fields.put("path", file.toString());
        fields.put("format", TextFile.format(String.valueOf(file.getFileName())));
        return new Capture.Draft(COLLECTION, label, label, text, file.toString(), fields);
    }

    /** Stores a call's result. If the call reaches into an excluded folder, this only takes the earlier version out of search. */
    Stored keep(Session session, Capture.Draft draft, ToolCall call) {
        try {
            if (context.storage().mayKeep(call, session.folder().toString(), draft.text())) {
                return keep(session, draft);
            }
            context.captures().keep(session, new Capture.Draft(COLLECTION, "", "", "", draft.identity(), Map.of()));
            return notStored(draft, "it reaches into a folder under privacy.exclude");
        } catch (StorageException e) {
            return notStored(draft, String.valueOf(e.getMessage()));
        }
    }

    /** Stores a draft, to be indexed in the background. A failure goes into the note, so that the output is still shown. */
    Stored keep(Session session, Capture.Draft draft) {
        String cause = draft.text().isBlank() ? "there is no text" : "this folder or session is excluded";
        try {
            Optional<Capture> capture =
                    isExcluded(draft) ? Optional.empty() : context.captures().keep(session, draft);
            return capture.map(this::describe).orElseGet(() -> notStored(draft, cause));
        } catch (StorageException e) {
            return notStored(draft, String.valueOf(e.getMessage()));
        }
    }

    private static Stored notStored(Capture.Draft draft, String cause) {
        return new Stored("", draft.label(), 0, 0, "not stored: " + cause);
    }

    /** Waits until search finds the capture. If that takes too long, the note says so. */
    Stored awaitIndexed(Stored kept) throws InterruptedException {
        return kept.id.isEmpty() || awaitSearchable(kept.id)
                ? kept
                : new Stored(kept.id, kept.label, kept.bytes, kept.chunks, kept.note + "; not yet searchable");
    }

    /** Waits for this capture alone, since the index as a whole may be busy for minutes with a first scan. */
    boolean awaitSearchable(String id) throws InterruptedException {
        return awaitFound(id, true);
    }

    void awaitRemoved(String id) throws InterruptedException {
        awaitFound(id, false);
    }

    private boolean awaitFound(String id, boolean found) throws InterruptedException {
        Query probe = Query.of("").order(Query.Order.NEWEST).among(Set.of(id)).limit(1);
        Instant end = context.clock().instant().plus(INDEXING_TIMEOUT);
        while (context.search().find(probe).isEmpty() == found) {
            if (context.clock().instant().isAfter(end)) {
                return false;
            }
            Thread.sleep(20);
        }
        return true;
    }

    /** Whether the file lies in a folder under {@code privacy.exclude}. */
    boolean isExcluded(Path file) {
        return !context.storage()
                .mayKeep("", String.valueOf(file.getParent()), context.clock().instant());
    }

    private boolean isExcluded(Capture.Draft draft) {
        String path = draft.fields().get("path");
        return path != null && isExcluded(Path.of(path));
    }

    private Stored describe(Capture capture) {
        List<Chunk> chunks = context.index().chunks(capture.id());
        String label = Text.oneLine(capture.label(), 60);
        String note = "stored as " + capture.id() + " '" + label + "', " + Sizes.format(capture.size()) + " in "
                + Text.count(chunks.size(), "chunk");
        return new Stored(
                capture.id(),
                capture.label(),
                capture.size(),
                chunks.size(),
                note
                        + (capture.size() > context.config().get(CapturePlugin.PREVIEW_THRESHOLD)
                                ? "; kcp_read_chunks and kcp_search read it" + outline(chunks)
                                : ""));
    }

    /** Lists section titles, picked evenly from the whole text. */
    private static String outline(List<Chunk> chunks) {
        List<String> titles = chunks.stream()
                .map(Chunk::title)
                .filter(title -> !title.isEmpty())
                .distinct()
                .toList();
        int shown = Math.min(titles.size(), MAX_OUTLINE_TITLES);
        return shown < 2
                ? ""
                : IntStream.range(0, shown)
                        .mapToObj(n ->
                                Text.oneLine(titles.get((int) ((long) n * titles.size() / shown)), MAX_TITLE_CHARS))
                        .collect(Collectors.joining(
                                " | ", shown < titles.size() ? ". Among its sections: " : ". Sections: ", ""));
    }
}
