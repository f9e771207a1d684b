package dev.kcp.api.search;

import java.time.Instant;
import java.util.Map;
import java.util.Set;

/**
 * Something to be found: an event, an output, a page, a file, or a part of a conversation.
 *
 * @param id unique across all collections, short, and without spaces: users type it after {@code kcp show}
 * @param collection such as {@code events}; a new name makes a new collection
 * @param title one line; its words are searched too, unless the document has a group
 * @param text what is searched, and what {@code kcp show} prints
 * @param time when it was said or made
 * @param project the folder that it belongs to; empty if none
 * @param fields further facts that each hit carries, such as {@code path} or {@code url}. By {@link #SESSION_ID},
 *     {@code kcp forget} knows which session it came from, and {@code format} ({@code markdown} or {@code code}) says how to divide the text
 * @param group the whole that it is a part of, which is ranked as one and gives one hit; empty if it stands alone. A
 *     group {@code a/b} is a subgroup of {@code a}, as a subagent is of its session. Number the ids of a group's parts
 *     {@code NAME:1}, {@code NAME:2} and so on, and {@code kcp show NAME} prints them all
 * @param facets what a search can be narrowed to. A facet of one part counts for its whole group
 * @apiNote Stable.
 * @since 1.0
 */
public record Document(
        String id,
        String collection,
        String title,
        String text,
        Instant time,
        String project,
        Map<String, String> fields,
        String group,
        Set<Facet> facets) {
    /** The field that names the session that a document came from. */
    public static final String SESSION_ID = "session_id";

    /**
     * The field that names the subagent that a document came from. {@code kcp forget} takes its value for the session.
     *
     * @since 1.1
     */
    public static final String AGENT_ID = "agent_id";

    /**
     * The field of a document that a repair took from a snapshot. It may be older than the plugin's own rows say.
     *
     * @since 1.1
     */
    public static final String FROM_SNAPSHOT = "from_snapshot";

    /** Keeps unmodifiable copies of the fields and facets. */
    public Document {
        fields = Map.copyOf(fields);
        facets = Set.copyOf(facets);
    }

    /** A document that stands alone and has no facets. */
    public Document(
            String id,
            String collection,
            String title,
            String text,
            Instant time,
            String project,
            Map<String, String> fields) {
        this(id, collection, title, text, time, project, fields, "", Set.of());
    }

    /** A copy whose text is {@code replacement}. */
    public Document withText(String replacement) {
        return new Document(id, collection, title, replacement, time, project, fields, group, facets);
    }
}
