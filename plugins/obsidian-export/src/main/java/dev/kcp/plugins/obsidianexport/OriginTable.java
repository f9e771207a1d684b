package dev.kcp.plugins.obsidianexport;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import dev.kcp.api.transcript.SessionCatalog;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells whether the source of an excerpt was forgotten. One that has only expired, or is excluded, was not. */
record OriginTable(PluginContext context, Database database) {
    /** Records the session and folder behind each excerpt that does not name them, while its source is still stored. */
    void recordExcerpts(NoteInventory inventory) {
        for (NoteInventory.Note note : inventory.all()) {
            if (note.isPromoted()) {
                try {
                    PromotedNote.citations(NoteFile.page(note.file()).body()).stream()
                            .filter(citation -> !citation.hasOrigin())
                            .forEach(citation ->
                                    context.index().get(citation.id()).ifPresent(this::record));
                } catch (IOException _) {
                    // The cleanup names a note that cannot be read.
                }
            }
        }
    }

    /** Records the parts of exported sessions that were made in another folder, which can be forgotten by itself. */
    void recordSessionParts(NoteInventory inventory) {
        for (SessionCatalog catalog : context.services(SessionCatalog.class)) {
            for (SessionCatalog.About session : catalog.list(null, Instant.EPOCH)) {
                if (inventory.find(SessionNote.id(session.sessionId())).isPresent()) {
                    IntStream.rangeClosed(1, catalog.outline(session.id()).parts())
                            .mapToObj(part -> context.index().get(session.id() + ":" + part))
                            .flatMap(Optional::stream)
                            .filter(part -> !part.project().equals(session.folder()))
                            .forEach(this::record);
                }
            }
        }
    }

    /** Whether a part of the session was forgotten with the project in which it was made. */
    boolean hasLostParts(SessionCatalog.About session) {
        return !database.query(
                        "SELECT 1 FROM obsidian_export_quoted WHERE id > ?1 || ':' AND id < ?1 || ';' AND id NOT IN (SELECT id FROM obsidian_export_origins)",
                        _ -> true,
                        new Database.Verbatim(session.id()))
                .isEmpty();
    }

    boolean isForgotten(Citation citation) {
        Storage storage = context.storage();
        if (citation.hasOrigin()) {
            return storage.isForgotten(citation.session(), citation.folder(), citation.time());
        }
        return context.index()
                .get(citation.id())
                .map(stored -> storage.isForgotten(session(stored), stored.project(), stored.time()))
                .orElseGet(
                        () -> wasPurged(citation.id()) || storage.isForgotten("", citation.folder(), citation.time()));
    }

    private boolean wasPurged(String id) {
        return !database.query(
                        "SELECT 1 FROM obsidian_export_quoted WHERE id = ? AND id NOT IN (SELECT id FROM obsidian_export_origins)",
                        _ -> true,
                        new Database.Verbatim(id))
                .isEmpty();
    }

    private void record(Document source) {
        var id = new Database.Verbatim(source.id());
        database.write(transaction -> {
            transaction.update("INSERT OR IGNORE INTO obsidian_export_quoted VALUES (?)", id);
            transaction.update("DELETE FROM obsidian_export_origins WHERE id = ?", id);
            if (!context.storage().isForgotten(session(source), source.project(), source.time())) {
                transaction.update(
                        "INSERT INTO obsidian_export_origins VALUES (?, ?, ?)",
                        id,
                        new Database.Verbatim(session(source)),
                        source.project());
            }
        });
    }

    private static String session(Document document) {
        return document.fields().getOrDefault(Document.SESSION_ID, "");
    }
}
