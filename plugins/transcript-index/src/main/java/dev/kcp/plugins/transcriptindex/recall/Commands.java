package dev.kcp.plugins.transcriptindex.recall;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the shell commands of stored sessions. They are rows and no documents, since the sessions' parts hold their text already. */
record Commands(Sessions sessions) {
    /** The event log's collection. */
    static final String EVENTS = "events";

    private static final int PAGE_ROWS = 50;
    private static final int COMPARED_CHARS = 200;
    private static final int MAX_QUERY_CHARS = 10_000;
    private static final int MAX_QUERY_WORDS = 64;
    private static final Pattern WORD = Pattern.compile("([\\p{L}\\p{N}]++)(\\*?)");
    private static final Pattern TERM = Pattern.compile("\"[^\"]*+\"|\\S++");

    private record Row(long id, Hit hit) {}

    /** See {@link dev.kcp.api.transcript.SessionCatalog#commands}. */
    List<Hit> find(Query query, List<Hit> logged, Visibility visibility) {
        var found = new ArrayList<>(scanned(query.withText(start(query.text())), visibility));
        Map<List<String>, List<Hit>> alike =
                found.stream().collect(groupingBy(Commands::identity, HashMap::new, toCollection(ArrayList::new)));
        var events = new ArrayList<>(logged);
        for (Hit event : logged) {
            List<Hit> twins = alike.getOrDefault(identity(event), new ArrayList<>());
            twins.stream()
                    .min(Comparator.comparing(
                            twin -> Duration.between(twin.time(), event.time()).abs()))
                    .ifPresent(twin -> {
                        twins.remove(twin);
                        // No hook may have told how the command ended.
                        if (!event.fields().containsKey("status")
                                && twin.fields().containsKey("status")) {
                            events.remove(event);
                        } else {
                            found.remove(twin);
                        }
                    });
        }
        return Stream.concat(events.stream(), found.stream())
                .sorted(Comparator.comparing(Hit::time).reversed())
                .limit(query.limit())
                .toList();
    }

    /** As much of a query as the search index reads. */
    private static String start(String query) {
        String text = Text.truncate(query.strip(), MAX_QUERY_CHARS);
        return WORD.matcher(text)
                .results()
                .skip(MAX_QUERY_WORDS)
                .findFirst()
                .map(word -> text.substring(0, word.start()))
                .orElse(text);
    }

    /** Not every line of the event log has the id of its call. */
    private static List<String> identity(Hit command) {
        return List.of(
                command.fields().getOrDefault(Document.SESSION_ID, ""), Text.oneLine(command.title(), COMPARED_CHARS));
    }

    private List<Hit> scanned(Query query, Visibility visibility) {
        List<Pattern> terms = TERM.matcher(query.text())
                .results()
                .flatMap(term -> pattern(term.group()).stream())
                .toList();
        var found = new ArrayList<Hit>();
        if (terms.isEmpty() && !query.text().isBlank()) {
            return found;
        }
        for (List<Row> page = page(query, Long.MAX_VALUE, 0); ; ) {
            page.stream()
                    .map(Row::hit)
                    .filter(hit -> terms.stream()
                            .allMatch(term -> term.matcher(hit.snippet()).find()))
                    .filter(hit -> new CallFilter(visibility)
                            .allowsCommand(hit.title(), hit.fields().getOrDefault("output_preview", ""), hit.project()))
                    .limit(query.limit() - (long) found.size())
                    .forEachOrdered(found::add);
            if (page.size() < PAGE_ROWS || found.size() >= query.limit()) {
                return found;
            }
            page = page(
                    query,
                    page.getLast().hit().time().toEpochMilli(),
                    page.getLast().id());
        }
    }

    /** A term's words in order, each whole unless it ends in a star. A word may also be a part of a name in camel case. */
    private static Optional<Pattern> pattern(String term) {
        String edge = "(?:(?<![\\p{L}\\p{N}])|(?![\\p{L}\\p{N}])|(?<=\\p{Ll})(?=\\p{Lu}))";
        return WORD.matcher(term)
                .results()
                .map(word ->
                        edge + "(?iu:" + word.group(1) + ")" + (word.group(2).isEmpty() ? edge : "[\\p{L}\\p{N}]*+"))
                .reduce((first, second) -> first + "[^\\p{L}\\p{N}]*+" + second)
                .map(Pattern::compile);
    }

    /** The next rows that may match. */
    private List<Row> page(Query query, long time, long id) {
        List<String> words =
                WORD.matcher(query.text()).results().map(word -> word.group(1)).toList();
        return sessions.database()
                .query(
                        """
                WITH folders AS MATERIALIZED (SELECT value FROM json_each(?3))
                SELECT rowid AS id, * FROM transcript_index_commands
                WHERE time <= ?1 AND (time < ?1 OR rowid < ?2) AND %s
                AND (?3 IS NULL OR EXISTS (SELECT 1 FROM folders WHERE substr(project || '/', 1, length(value)) = value))
                ORDER BY time DESC, rowid DESC LIMIT ?4""".formatted(WordFilter.sql(words)),
                        row -> new Row(row.number("id"), hit(row)),
                        time,
                        id,
                        sessions.folders(query.project()),
                        PAGE_ROWS);
    }

    private static Hit hit(Database.Row row) {
        var fields = new HashMap<>(Map.of(
                Document.SESSION_ID,
                row.text("session_id"),
                "tool",
                "Bash",
                "status",
                row.text("status"),
                "exit_code",
                row.text("exit_code"),
                "output_preview",
                row.text("preview")));
        fields.values().removeIf(String::isEmpty);
        return new Hit(
                row.text("key") + ":" + row.number("part"),
                EVENTS,
                row.text("command"),
                row.text("command") + "\n" + row.text("preview"),
                1,
                1,
                "",
                0,
                Instant.ofEpochMilli(row.number("time")),
                row.text("project"),
                fields,
                List.of());
    }
}
