package dev.kcp.plugins.capture;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Chunk;
import dev.kcp.api.search.Query;
import dev.kcp.api.store.Capture;
import dev.kcp.api.store.StorageException;
import dev.kcp.folders.TextFile;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Stores captures, and says what became of each. */
record Keeper(PluginContext context) {
    private static final String COLLECTION = "outputs";
    private static final Duration INDEXING = Duration.ofSeconds(30);
    private static final int OUTLINE_CHARS = 300;

    /**
     * A capture, as {@code --json} prints it.
     *
     * @param id empty if it was not stored
     * @param note what the reader is told
     */
    record Kept(String id, String label, long bytes, int chunks, String note) {}

    int mostBytes() {
        return context.config().get(CapturePlugin.MAX_MB) << 20;
    }

    static Capture.Draft ofText(Session session, String label, String title, String text, String format) {
        return new Capture.Draft(
                COLLECTION, label, title, text, session.folder() + "\0" + label, Map.of("format", format));
    }

    static Capture.Draft ofFile(Path file, String label, String text) {
        String path = file.toString();
        return new Capture.Draft(
                COLLECTION,
                label,
                label,
                text,
                path,
                Map.of("path", path, "format", TextFile.format(String.valueOf(file.getFileName()))));
    }

    /** Indexing then goes on in the background. A failure to store is told in the note, so that the output is still shown. */
    Kept keep(Session session, Capture.Draft draft) {
        String cause = draft.text().isBlank() ? "there is no text" : "this folder or session is excluded";
        try {
            Optional<Capture> capture =
                    isExcluded(draft) ? Optional.empty() : context.captures().keep(session, draft);
            if (capture.isPresent()) {
                return describe(capture.get());
            }
        } catch (StorageException e) {
            cause = String.valueOf(e.getMessage());
        }
        return new Kept("", draft.label(), 0, 0, "not stored: " + cause);
    }

    /** Returns once it can be found, or says that it cannot yet. */
    Kept indexed(Kept kept) throws InterruptedException {
        return kept.id.isEmpty() || awaitSearchable(kept.id)
                ? kept
                : new Kept(kept.id, kept.label, kept.bytes, kept.chunks, kept.note + "; not yet searchable");
    }

    /** Waits for this one alone: the index as a whole may be busy for minutes with a first scan. */
    boolean awaitSearchable(String id) throws InterruptedException {
        Query probe = Query.of("").order(Query.Order.NEWEST).among(Set.of(id)).limit(1);
        Instant end = context.clock().instant().plus(INDEXING);
        while (context.search().find(probe).isEmpty()) {
            if (context.clock().instant().isAfter(end)) {
                return false;
            }
            Thread.sleep(20);
        }
        return true;
    }

    private boolean isExcluded(Capture.Draft draft) {
        String path = draft.fields().get("path");
        return path != null
                && !context.storage()
                        .mayKeep(
                                "",
                                String.valueOf(Path.of(path).getParent()),
                                context.clock().instant());
    }

    private Kept describe(Capture capture) {
        List<Chunk> chunks = context.index().chunks(capture.id());
        String label = Words.brief(capture.label(), 60);
        String note = "stored as " + capture.id() + " '" + label + "', " + Words.size(capture.size()) + " in "
                + Words.count(chunks.size(), "chunk");
        return new Kept(
                capture.id(),
                capture.label(),
                capture.size(),
                chunks.size(),
                note
                        + (capture.size() > context.config().get(CapturePlugin.THRESHOLD)
                                ? "; kcp_read_chunks and kcp_search read it" + outline(chunks)
                                : ""));
    }

    /** Titles from all over the text. */
    private static String outline(List<Chunk> chunks) {
        List<String> titles = chunks.stream()
                .map(Chunk::title)
                .filter(title -> !title.isEmpty())
                .distinct()
                .toList();
        int shown = Math.min(titles.size(), OUTLINE_CHARS / 30);
        return shown < 2
                ? ""
                : IntStream.range(0, shown)
                        .mapToObj(n -> Words.brief(titles.get((int) ((long) n * titles.size() / shown)), 30))
                        .collect(Collectors.joining(
                                " | ", shown < titles.size() ? ". Among its sections: " : ". Sections: ", ""));
    }
}
