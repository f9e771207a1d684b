package dev.kcp.runtime.store;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The columns that plugins have marked as holding no user text. A mark is kept in memory, so that a plugin's start opens
 * no database, and is saved to the archive later, so that it also holds while the plugin is off.
 */
public final class VerbatimColumns {
    private record Column(String table, String name) {}

    private final Sqlite archive;
    private final Set<Column> marked = ConcurrentHashMap.newKeySet();
    private Set<Column> saved = Set.of();
    private String savedIn = "";

    VerbatimColumns(Sqlite archive) {
        this.archive = archive;
    }

    void mark(String table, List<String> columns) {
        columns.forEach(column -> marked.add(new Column(table, column)));
    }

    /** Writes the marks that the archive does not have yet. */
    public synchronized void save() {
        Set<Column> all = Set.copyOf(marked);
        String identity = archive.identity();
        if (all.equals(saved) && identity.equals(savedIn)) {
            return;
        }
        List<Column> missing = all.stream()
                .filter(column -> !isSaved(column.table(), column.name()))
                .toList();
        if (!missing.isEmpty()) {
            archive.write(transaction -> missing.forEach(column -> transaction.update(
                    "INSERT OR IGNORE INTO verbatim_columns VALUES (?, ?)",
                    new Masked(column.table()),
                    new Masked(column.name()))));
        }
        saved = all;
        savedIn = identity;
    }

    boolean isSaved(String table, String column) {
        return !archive.select(
                        "SELECT 1 FROM verbatim_columns WHERE table_name = ? AND column_name = ?",
                        _ -> true,
                        new Masked(table),
                        new Masked(column))
                .isEmpty();
    }
}
