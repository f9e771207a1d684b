package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.search.Visibility;
import dev.kcp.api.store.Database;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The links among the files of one source, resolved as Obsidian does. It lives for one question, and has only the files that its caller may see. */
final class Graph {
    /** An indexed file, by its path below the source. */
    record File(long id, String name) {
        static File of(Database.Row row) {
            return new File(row.number("id"), row.text("name"));
        }

        String folder() {
            return name.substring(0, name.lastIndexOf('/') + 1);
        }
    }

    /** A link, and the file that it means; null if none that is indexed. */
    record Edge(File from, Link link, @Nullable File to) {}

    private final Database database;
    private final Source source;
    private final Visibility visibility;
    private final Map<String, List<File>> byWord = new HashMap<>();

    Graph(Database database, Source source, Visibility visibility) {
        this.visibility = visibility;
        this.database = database;
        this.source = source;
    }

    Source source() {
        return source;
    }

    Optional<File> file(long id) {
        return database
                .query(
                        "SELECT id, name FROM knowledge_sync_files WHERE id = ? AND source = ? AND indexed",
                        File::of,
                        id,
                        source.id())
                .stream()
                .filter(this::isVisible)
                .findFirst();
    }

    /** The file that a user means by a path below the source, the end of one, or an alias. */
    Optional<File> find(String name) {
        return resolve(new File(0, ""), new Link(name, "", false, false, 0));
    }

    List<Edge> forward(File from) {
        return database
                .query("SELECT * FROM knowledge_sync_links WHERE file = ? ORDER BY rowid", Graph::link, from.id())
                .stream()
                .map(link -> new Edge(from, link, resolve(from, link).orElse(null)))
                .toList();
    }

    List<Edge> backward(File to) {
        return database.query("""
                        SELECT files.id, files.name, links.* FROM knowledge_sync_names names
                        CROSS JOIN knowledge_sync_links links ON links.word = names.word
                        CROSS JOIN knowledge_sync_files files ON files.id = links.file
                        WHERE names.file = ? AND files.source = ? ORDER BY files.name, links.line""", row -> new Edge(File.of(row), link(row), to), to.id(), source.id()).stream()
                .filter(edge -> isVisible(edge.from())
                        && resolve(edge.from(), edge.link()).equals(Optional.of(to)))
                .toList();
    }

    /** A whole path wins, then the end of one, nearest first, and then an alias. */
    private Optional<File> resolve(File from, Link link) {
        String target = Link.key(link.target());
        String word = Link.word(link.target());
        String beside = normal(Link.key(from.folder()) + target);
        String fromTop = normal(target);
        List<Predicate<String>> ways = List.of(
                name -> link.relative() && !target.startsWith("/") && name.equals(beside),
                name -> !target.startsWith("./") && name.equals(fromTop),
                name -> name.equals(beside),
                name -> name.endsWith("/" + target),
                name -> !link.relative() && !Link.word(name).equals(word));
        List<File> candidates = candidates(word);
        return ways.stream()
                .flatMap(way -> candidates.stream()
                        .filter(file -> way.test(Link.key(file.name())))
                        .min(Comparator.comparing((File file) -> !file.name().startsWith(from.folder()))
                                .thenComparingInt(file -> file.name().length())
                                .thenComparing(File::name))
                        .stream())
                .findFirst();
    }

    private List<File> candidates(String word) {
        return byWord.computeIfAbsent(
                word,
                _ -> database.query("""
                SELECT id, name FROM knowledge_sync_names CROSS JOIN knowledge_sync_files ON id = file
                WHERE word = ? AND source = ?""", File::of, word, source.id()).stream()
                        .filter(this::isVisible)
                        .toList());
    }

    private boolean isVisible(File file) {
        return visibility.allows(source.folder().resolve(file.name()));
    }

    private static String normal(String path) {
        return Path.of(path.replace('\0', ' ').replaceFirst("^/+", ""))
                .normalize()
                .toString();
    }

    private static Link link(Database.Row row) {
        return new Link(
                row.text("target"), row.text("heading"), row.number("embed") == 1, row.number("relative") == 1, (int)
                        row.number("line"));
    }
}
