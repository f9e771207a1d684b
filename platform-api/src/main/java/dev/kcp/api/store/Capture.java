package dev.kcp.api.store;

import java.time.Instant;
import java.util.Map;

/**
 * A text that was stored to be searched and read in parts: a command's output, a file or a page.
 *
 * @param id what {@code kcp show} and {@link dev.kcp.api.search.Index#get} take
 * @param collection where search finds it
 * @param label the name that its caller chose
 * @param title where it came from, such as the command or the page's title
 * @param sessionId empty if it was not made in a conversation
 * @param size in bytes
 * @apiNote Stable.
 * @since 1.0
 */
public record Capture(
        String id, String collection, String label, String title, Instant time, String sessionId, long size) {

    /**
     * A capture that is not yet stored.
     *
     * @param identity what it is a version of, such as a URL. Search finds only the newest capture with one identity
     * @param fields facts that each hit carries. {@code url} and {@code path} are shown, and {@code format}
     *     ({@code markdown}, {@code code} or {@code text}) says how to divide the text
     * @param permanent whether it is the only copy, as a note is, and so never expires. Since 1.1
     */
    public record Draft(
            String collection,
            String label,
            String title,
            String text,
            String identity,
            Map<String, String> fields,
            boolean permanent) {
        /** A draft of a capture that expires. */
        public Draft(
                String collection,
                String label,
                String title,
                String text,
                String identity,
                Map<String, String> fields) {
            this(collection, label, title, text, identity, fields, false);
        }

        /** Keeps an unmodifiable copy of the fields. */
        public Draft {
            fields = Map.copyOf(fields);
        }
    }
}
