package dev.kcp.runtime.store.mask;

import dev.kcp.runtime.store.sqlite.RawArgument;
import dev.kcp.runtime.store.sqlite.Sqlite;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The columns that plugins have marked as holding no user text. A mark is kept in memory, so that a plugin's start opens
 * no database, and is saved to the archive later, so that it also holds while the plugin is off.
 */
public final class VerbatimColumns {
    private record Column(String table, String name) {
        Column {
            table = table.toLowerCase(Locale.ROOT);
            name = name.toLowerCase(Locale.ROOT);
        }
    }

    private final Sqlite archive;
    private final Set<Column> marked = ConcurrentHashMap.newKeySet();
    private Set<Column> saved = Set.of();
    private String savedIn = "";

    public VerbatimColumns(Sqlite archive) {
        this.archive = archive;
    }

    public void mark(String table, List<String> columns) {
        columns.forEach(column -> marked.add(new Column(table, column)));
    }

    public boolean isMarked(String table, String column) {
        return marked.contains(new Column(table, column));
    }

    /** Gives the archive and the memory each the marks that only the other has. */
    public synchronized void sync() {
        String identity = archive.identity();
        if (marked.equals(saved) && identity.equals(savedIn)) {
            return;
        }
        List<Column> stored = archive.select(
                "SELECT * FROM verbatim_columns", row -> new Column(row.text("table_name"), row.text("column_name")));
        marked.addAll(stored);
        Set<Column> all = Set.copyOf(marked);
        if (all.size() > stored.size()) {
            archive.write(transaction -> all.forEach(column -> transaction.update(
                    "INSERT OR IGNORE INTO verbatim_columns VALUES (?, ?)",
                    new RawArgument(column.table()),
                    new RawArgument(column.name()))));
        }
        saved = all;
        savedIn = identity;
    }
}
