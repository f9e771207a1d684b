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

/**
 * The links among the files of one source, resolved as Obsidian does. A graph serves one call, and has only the files
 * that its caller may see.
 */
final class LinkGraph {
    /** An indexed file, by its path below the source. */
    record File(long id, String name) {
        static File of(Database.Row row) {
            return new File(row.number("id"), row.text("name"));
        }

        String folder() {
            return name.substring(0, name.lastIndexOf('/') + 1);
        }
    }

    /** A link, and the file that it leads to, which is null if no such file is indexed. */
    record Edge(File from, Link link, @Nullable File to) {}

    private final Database database;
    private final Source source;
    private final Visibility visibility;
    private final Map<String, List<File>> byName = new HashMap<>();

    LinkGraph(Database database, Source source, Visibility visibility) {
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
                .query("SELECT * FROM knowledge_sync_links WHERE file = ? ORDER BY rowid", LinkGraph::link, from.id())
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

    /** Finds a link's file. A whole path wins, then the nearest file whose path ends so, and then an alias. */
    private Optional<File> resolve(File from, Link link) {
        String target = Link.pathKey(link.target());
        String nameKey = Link.nameKey(link.target());
        String beside = normalize(Link.pathKey(from.folder()) + target);
        String fromTop = normalize(target);
        List<Predicate<String>> rules = List.of(
                name -> link.relative() && !target.startsWith("/") && name.equals(beside),
                name -> !target.startsWith("./") && name.equals(fromTop),
                name -> name.equals(beside),
                name -> name.endsWith("/" + target),
                name -> !link.relative() && !Link.nameKey(name).equals(nameKey));
        List<File> candidates = candidates(nameKey);
        return rules.stream()
                .flatMap(rule -> candidates.stream()
                        .filter(file -> rule.test(Link.pathKey(file.name())))
                        .min(Comparator.comparing((File file) -> !file.name().startsWith(from.folder()))
                                .thenComparingInt(file -> file.name().length())
                                .thenComparing(File::name))
                        .stream())
                .findFirst();
    }

    private List<File> candidates(String nameKey) {
        return byName.computeIfAbsent(
                nameKey,
                _ -> database.query("""
                SELECT id, name FROM knowledge_sync_names CROSS JOIN knowledge_sync_files ON id = file
                WHERE word = ? AND source = ?""", File::of, nameKey, source.id()).stream()
                        .filter(this::isVisible)
                        .toList());
    }

    private boolean isVisible(File file) {
        return visibility.allows(source.folder().resolve(file.name()));
    }

    private static String normalize(String path) {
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
