package dev.kcp.plugins.storepostgres.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.Json;
import dev.kcp.plugins.storepostgres.server.Server;
import dev.kcp.plugins.storepostgres.server.Sql;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** This kcp home's own rows on a server. */
public final class HomeStore {
    private static final String INSERT = Schema.resource("insert.sql");

    private final Server server;
    private final Supplier<String> identity;
    private final Json json;
    private volatile int key;

    public HomeStore(Server server, Supplier<String> identity, Json json) {
        this.server = server;
        this.identity = identity;
        this.json = json;
    }

    public Server server() {
        return server;
    }

    /** The home's key on the server. The first call checks the tables, and registers the home in them. */
    public int key() {
        if (key == 0) {
            String name = identity.get();
            key = server.read(sql -> {
                Schema.check(sql, server);
                sql.run(
                        "INSERT INTO homes (identity) SELECT ? WHERE NOT EXISTS (SELECT FROM homes WHERE member = current_user AND identity = ?) ON CONFLICT DO NOTHING",
                        name,
                        name);
                return (int) sql.number("SELECT key FROM homes WHERE member = current_user AND identity = ?", name);
            });
        }
        return key;
    }

    /** Makes the next call look up the key again, since the server may have been restored or emptied. */
    public void invalidate() {
        key = 0;
    }

    /** What {@link #change} last stored under the name. */
    public Optional<String> mark(String name) {
        int home = key();
        return server
                .read(sql -> sql.query(
                        "SELECT value FROM marks WHERE home = ? AND name = ?", row -> row.getString(1), home, name))
                .stream()
                .findFirst();
    }

    /** The {@link RowBatch#digest} of each document, by its id. */
    public Map<String, Long> digests() {
        int home = key();
        return server
                .readSlowly(sql -> sql.query(
                        "SELECT id, digest FROM documents WHERE home = ?",
                        row -> Map.entry(row.getString(1), row.getLong(2)),
                        home))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::max, HashMap::new));
    }

    /** Removes documents, adds or replaces others, and stores marks, in one transaction. Doing it twice is harmless. */
    public void change(Collection<String> removed, RowBatch added, Map<String, String> marks) {
        int home = key();
        List<String> ids = Stream.concat(
                        removed.stream(), added.documents.stream().map(RowBatch.DocumentRow::id))
                .toList();
        String documents = write(added.documents);
        String passages = write(added.passages);
        String facets = write(added.facets);
        server.write(sql -> {
            String model = lock(sql, home);
            List<Long> old = sql.query(
                    "SELECT p.digest FROM documents d JOIN passages p ON p.document = d.key WHERE d.home = ? AND id = ANY (?)",
                    row -> row.getLong(1),
                    home,
                    ids);
            sql.run("DELETE FROM documents WHERE home = ? AND id = ANY (?)", home, ids);
            if (!added.isEmpty()) {
                sql.run(INSERT, home, model, documents, passages, facets);
            }
            sql.run(
                    "DELETE FROM vectors v WHERE home = ? AND digest = ANY (?::bigint[]) AND NOT EXISTS (SELECT FROM passages p WHERE p.digest = v.digest AND p.home = v.home)",
                    home,
                    old);
            for (Map.Entry<String, String> mark : marks.entrySet()) {
                sql.run(
                        "DELETE FROM marks WHERE home = ? AND name = ?; INSERT INTO marks VALUES (?, ?, ?)",
                        home,
                        mark.getKey(),
                        home,
                        mark.getKey(),
                        mark.getValue());
            }
            return true;
        });
    }

    /**
     * Locks the home's row, and returns its model. This waits for other writers, such as one that timed out and still
     * runs.
     */
    String lock(Sql sql, int home) throws SQLException {
        List<String> model =
                sql.query("SELECT model FROM homes WHERE key = ? FOR NO KEY UPDATE", row -> row.getString(1), home);
        if (model.isEmpty()) {
            invalidate();
            throw new SQLException("this machine's rows were removed meanwhile");
        }
        return model.getFirst();
    }

    /** Writes rows as JSON. Lone surrogates are replaced, since the server refuses them. */
    private String write(List<? extends Record> rows) {
        return new String(json.write(rows).getBytes(UTF_8), UTF_8);
    }
}
