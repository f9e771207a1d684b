package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sessions that fit some filters. It is counted and paged in an index, so only the rows of a page are read. */
final class SessionList {
    private static final String SESSIONS =
            " FROM transcript_index_conversations INDEXED BY %s WHERE agent_id = '' AND parts > 0";
    private static final int MAX_FILTER_CHARS = 1_000;

    private final Database database;
    private final StringBuilder source = new StringBuilder(SESSIONS.formatted("transcript_index_sessions_by_end"));
    private final List<Object> arguments = new ArrayList<>();

    /** Takes the folders as {@link Sessions#folders} gives them. A filter that takes nothing out is left out of the query. */
    SessionList(Database database, @Nullable String folders, Instant since, String inTitle) {
        this.database = database;
        if (since.isAfter(Instant.EPOCH)) {
            require("ended >= ?", since.toEpochMilli());
        }
        if (folders != null) {
            require(
                    "EXISTS (SELECT 1 FROM json_each(?) WHERE substr(project || '/', 1, length(value)) = value)",
                    folders);
        }
        if (!inTitle.isEmpty()) {
            require("title GLOB ?", new Database.Verbatim(globOf(Text.truncate(inTitle, MAX_FILTER_CHARS))));
        }
    }

    /** Steps from each folder to the next in the index, so the work grows with the folders and not with the sessions. */
    static List<String> folders(Database database, int limit) {
        return database.query("""
                WITH RECURSIVE
                  sessions AS NOT MATERIALIZED (
                    SELECT project, ended FROM transcript_index_conversations INDEXED BY transcript_index_sessions_by_folder
                    WHERE agent_id = '' AND parts > 0),
                  folders (folder) AS (
                    SELECT ''
                    UNION ALL
                    SELECT (SELECT min(project) FROM sessions WHERE project > folder) FROM folders WHERE folder NOT NULL)
                SELECT folder FROM folders WHERE folder <> ''
                ORDER BY (SELECT max(ended) FROM sessions WHERE project = folder) DESC LIMIT ?""", row -> row.text("folder"), limit);
    }

    /** Without a filter it counts in an index that holds no titles, and so is a tenth of the size. */
    long count() {
        String counted = arguments.isEmpty() ? SESSIONS.formatted("transcript_index_with_text") : source.toString();
        return database.query("SELECT count(*) AS count" + counted, row -> row.number("count"), arguments.toArray())
                .getFirst();
    }

    /** The latest first. */
    List<Summary> page(long offset, int limit) {
        return database.query(
                "SELECT *" + source + " ORDER BY ended DESC LIMIT ? OFFSET ?",
                Summary::of,
                Stream.concat(arguments.stream(), Stream.of(limit, offset)).toArray());
    }

    private void require(String condition, Object argument) {
        source.append(" AND ").append(condition);
        arguments.add(argument);
    }

    /** SQLite's LIKE knows the cases of ASCII alone, so each character becomes the set of its cases. */
    private static String globOf(String words) {
        return words.codePoints()
                .mapToObj(c -> c == '^'
                        ? "^"
                        : "[" + Character.toString(Character.toLowerCase(c))
                                + (Character.isLetter(c)
                                        ? Character.toString(Character.toUpperCase(c)) + Character.toString(c)
                                        : "")
                                + "]")
                .collect(Collectors.joining("", "*", "*"));
    }
}
