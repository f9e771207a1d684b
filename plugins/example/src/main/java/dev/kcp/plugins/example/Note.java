package dev.kcp.plugins.example;

import dev.kcp.api.search.Document;
import java.time.Instant;
import java.util.Map;

/** A stored note. Its text is masked. */
record Note(long number, String sessionId, String project, Instant time, String text) {
    static final String COLLECTION = "notes";

    String id() {
        return "note" + number;
    }

    Document document() {
        return new Document(
                id(), COLLECTION, "Note " + number, text, time, project, Map.of(Document.SESSION_ID, sessionId));
    }
}
