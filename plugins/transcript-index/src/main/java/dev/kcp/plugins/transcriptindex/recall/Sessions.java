package dev.kcp.plugins.transcriptindex.recall;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.PluginContext;
import dev.kcp.api.project.Project;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.plugins.transcriptindex.store.Pointers;
import dev.kcp.plugins.transcriptindex.store.StoredUsage;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks up the conversations that are stored. */
public record Sessions(PluginContext context, Database database) {
    /** How often a tool was called. */
    record ToolUse(String toolName, long count) {
        static ToolUse of(Database.Row row) {
            return new ToolUse(row.text("tool"), row.number("calls"));
        }

        String describe() {
            return String.format(Locale.ROOT, "%s %,d", toolName, count);
        }
    }

    /** A file that a session named, itself or through a subagent. */
    record FileUse(String sessionId, String path, boolean changed) {
        static FileUse of(Database.Row row) {
            return new FileUse(row.text("session_id"), row.text("path"), row.number("changed") == 1);
        }
    }

    private static final String SELECT = "SELECT * FROM transcript_index_conversations WHERE ";

    /** The conversation of any id that kcp prints: its own, a part's, the agent's full one, or that of a command or an output. */
    Summary find(String given) {
        String id = given.strip().replaceFirst("@\\d+$", "");
        String key = id.toLowerCase(Locale.ROOT).replaceFirst(":\\d+$", "");
        return one("key = ?", key)
                .or(() -> session(id))
                .or(() -> context.index()
                        .get(id)
                        .map(document -> document.fields().getOrDefault(Document.SESSION_ID, ""))
                        .flatMap(this::session))
                .or(() -> byStart(key.replaceFirst("^agent-", "")))
                .orElseThrow(() -> new BadInputException(
                        context.index().get(id).isPresent()
                                ? "no transcript is stored of the session of " + id
                                        + "; 'kcp scan' reads new sessions, and 'kcp show " + id + "' prints it alone"
                                : "there is no session '" + Text.oneLine(id, 60)
                                        + "'; 'kcp list' and searches print ids, and 'kcp scan' reads new sessions"));
    }

    Optional<Summary> session(String sessionId) {
        return one("session_id = ? AND agent_id = ''", sessionId);
    }

    /** The sessions that were last active, of a project or of all. */
    List<Summary> latest(@Nullable Project project, Instant since, int limit) {
        return database.query(SELECT + """
                agent_id = '' AND parts > 0 AND ended >= ?1
                AND (?2 IS NULL OR EXISTS (SELECT 1 FROM json_each(?2) WHERE substr(project || '/', 1, length(value)) = value))
                ORDER BY ended DESC LIMIT ?3""", Summary::of, since.toEpochMilli(), folders(project), limit);
    }

    /** A project's checkouts as a JSON array, each with a final slash. */
    @Nullable
    String folders(@Nullable Project project) {
        return project == null
                ? null
                : context.json()
                        .write(project.checkouts().stream()
                                .map(top -> top.toString().replaceFirst("/?$", "/"))
                                .toList());
    }

    /** The subagents of one session in their order, or the latest of all. */
    List<Summary> agents(@Nullable String sessionId, int limit) {
        return sessionId == null
                ? database.query(
                        SELECT + "agent_id <> '' AND parts > 0 ORDER BY ended DESC LIMIT ?", Summary::of, limit)
                : database.query(
                        SELECT + "session_id = ? AND agent_id <> '' AND parts > 0 ORDER BY started LIMIT ?",
                        Summary::of,
                        sessionId,
                        limit);
    }

    List<ToolUse> tools(Summary conversation) {
        return database.query(
                "SELECT * FROM transcript_index_tools WHERE key = ? ORDER BY calls DESC, tool",
                ToolUse::of,
                conversation.id());
    }

    /** An imported session is left out, as its record may lack calls. */
    List<Set<String>> toolsOfLatest(String source, int limit) {
        return database.query(
                """
                SELECT (SELECT group_concat(tool, ' ') FROM transcript_index_conversations JOIN transcript_index_tools USING (key)
                        WHERE transcript_index_conversations.session_id = latest.session_id) AS tools
                FROM (SELECT session_id FROM transcript_index_conversations
                      WHERE agent_id = '' AND parts > 0 AND source = ? AND NOT imported
                      ORDER BY calls > 0 DESC, ended DESC LIMIT ?) latest""",
                row -> Stream.of(row.text("tools").split(" ", -1))
                        .filter(tool -> !tool.isEmpty())
                        .collect(Collectors.toSet()),
                new Database.Verbatim(source),
                limit);
    }

    List<FileUse> files(Summary conversation) {
        return database.query(
                "SELECT * FROM transcript_index_files WHERE key = ? ORDER BY changed DESC, path",
                FileUse::of,
                conversation.id());
    }

    /** The tokens of each reply, in order. */
    List<StoredUsage> usages(Summary conversation) {
        return database
                .query(
                        "SELECT sizes FROM transcript_index_growth WHERE key = ? ORDER BY rowid",
                        row -> row.text("sizes"),
                        conversation.id())
                .stream()
                .flatMap(StoredUsage::parse)
                .toList();
    }

    /** A stored block or, if it only points to an equal one, that one. */
    public String whole(String part, int index, String block) {
        return new Pointers(context.index(), database).resolve(part, index, block);
    }

    /** Every touch of a file of that name, in any folder. */
    List<FileUse> touches(String fileName) {
        return database.query(
                "SELECT * FROM transcript_index_files WHERE substr('/' || path, -length(?1)) = ?1 COLLATE NOCASE",
                FileUse::of,
                "/" + fileName);
    }

    /** Whether a folder belongs to the project itself, and not to a repository of its own below it. */
    boolean isOf(Project project, String folder) {
        return !folder.isEmpty()
                && project.checkouts()
                        .contains(context.projects().of(Path.of(folder)).root());
    }

    private Optional<Summary> byStart(String start) {
        List<Summary> found = start.length() < 4
                ? List.of()
                : database.query(
                        SELECT + "lower(substr(iif(agent_id = '', session_id, agent_id), 1, length(?1))) = ?1 LIMIT 5",
                        Summary::of,
                        start);
        if (found.size() > 1) {
            throw new BadInputException("'" + Text.oneLine(start, 60) + "' is the start of several ids; give one of "
                    + found.stream().map(Summary::id).collect(joining(", ")));
        }
        return found.stream().findFirst();
    }

    private Optional<Summary> one(String condition, String value) {
        return database.query(SELECT + condition, Summary::of, value).stream().findFirst();
    }
}
