package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.search.Document;
import dev.kcp.api.store.Storage;
import java.time.Instant;

/**
 * The session, folder and time of a text that an exported note quotes.
 *
 * @param id names that text
 * @param session empty if it has none, or if that is not known
 */
record Origin(String id, String session, String folder, Instant time) {
    static Origin of(Document document) {
        return new Origin(
                document.id(),
                document.fields().getOrDefault(Document.SESSION_ID, ""),
                document.project(),
                document.time());
    }

    boolean isForgotten(Storage storage) {
        return storage.isForgotten(session, folder, time);
    }
}
