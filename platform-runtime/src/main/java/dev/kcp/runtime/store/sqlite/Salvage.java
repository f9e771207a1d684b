package dev.kcp.runtime.store.sqlite;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/** Copies what can still be read of a damaged database into a new one, with the tables that the damaged one has. */
final class Salvage {
    /** How many rows were copied, how many of those came from a snapshot, and the tables that may have lost some. */
    record Report(long rows, long fromSnapshots, List<String> incomplete) {}

    private record Definition(String type, String name, String sql) {}

    private final SqlSession to;
    private final BiConsumer<String, SqlSession.Columns> check;
    private final Set<String> incomplete = new TreeSet<>();
    private final Set<String> filled = new HashSet<>();
    private long rows;
    private long fromSnapshots;

    private Salvage(SqlSession to, BiConsumer<String, SqlSession.Columns> check) {
        this.to = to;
        this.check = check;
    }

    /**
     * Makes the new file in one step. Without its list of tables or their versions a database cannot be read at all, and
     * then no file is made.
     *
     * @param isSnapshot whether that file is itself one
     * @param snapshots older copies, the newest first, which fill the tables that have lost rows
     * @param check takes each row with its table's name, and throws as reading it later would
     */
    static Optional<Report> run(
            Path damaged,
            boolean isSnapshot,
            List<Path> snapshots,
            Path target,
            BiConsumer<String, SqlSession.Columns> check)
            throws IOException {
        Path draft = Path.of(target + ".draft");
        Files.deleteIfExists(draft);
        try {
            Report report;
            try (var from = SqlSession.reading(damaged);
                    var to = new SqlSession(PrivateFiles.touch(draft))) {
                // This also has SQLite accept a file that is shorter than its header says.
                from.script("PRAGMA writable_schema = ON");
                to.script("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = MEMORY");
                var salvage = new Salvage(to, check);
                to.transaction(_ -> salvage.copyAll(from, isSnapshot, snapshots));
                report = new Report(salvage.rows, salvage.fromSnapshots, List.copyOf(salvage.incomplete));
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            return Optional.of(report);
        } catch (StorageException e) {
            // A full disk is worth another try.
            if (isUnreadable(e)) {
                return Optional.empty();
            }
            throw e;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static boolean isUnreadable(StorageException failure) {
        return SqlSession.isDamage(failure) || SqlSession.codeOf(failure) == SQLiteErrorCode.SQLITE_ERROR.code;
    }

    private void copyAll(SqlSession from, boolean isSnapshot, List<Path> snapshots) {
        List<Definition> definitions =
                from.select("""
                SELECT type, name, sql FROM sqlite_schema WHERE sql NOT NULL AND name NOT GLOB 'sqlite_*'
                AND tbl_name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow') ORDER BY rowid""", row -> new Definition(row.text("type"), row.text("name"), row.text("sql")));
        definitions.stream().filter(one -> !one.type().equals("trigger")).forEach(one -> to.script(one.sql()));
        if (from.select("SELECT * FROM schema_versions", row -> row.text("name"))
                .isEmpty()) {
            throw new StorageException("it has no versions", new CorruptionException("schema_versions is empty"));
        }
        definitions.stream()
                .filter(one -> one.type().equals("table"))
                .forEach(one -> new Table(from, one.name(), false).copy());
        fromSnapshots = isSnapshot ? rows : 0;
        snapshots.forEach(this::fillFrom);
        definitions.stream().filter(one -> one.type().equals("trigger")).forEach(one -> to.script(one.sql()));
        DatabaseFile.renewIdentity(to);
    }

    /**
     * Fills incomplete tables from a snapshot. Once one snapshot had a table intact, older ones are skipped: they hold
     * rows that were deleted since.
     */
    private void fillFrom(Path snapshot) {
        try (var older = SqlSession.reading(snapshot)) {
            for (String name : List.copyOf(incomplete)) {
                if (!filled.contains(name) && new Table(older, name, true).copy()) {
                    filled.add(name);
                }
            }
        } catch (StorageException e) {
            if (!isUnreadable(e)) {
                throw e;
            }
        }
    }

    /** One table. A scan ends at the first bad page, so it is taken up again from further on, in both directions. */
    private final class Table {
        private final SqlSession from;
        private final String name;
        private final boolean filling;
        private final Set<String> removed;
        private final boolean hasRowid;
        private final List<String> columns;
        private final String insert;
        private long reached = Long.MIN_VALUE;

        /** Takes whether the source is a snapshot that fills the gaps, and so may be of an older version. */
        Table(SqlSession from, String name, boolean filling) {
            this.from = from;
            this.name = name;
            this.filling = filling;
            hasRowid = to.select("SELECT wr FROM pragma_table_list WHERE name = ?", row -> row.number("wr") == 0, name)
                    .getFirst();
            List<String> inSource = from.select(
                    "SELECT name FROM pragma_table_info(?)", row -> SqlSession.quote(row.text("name")), name);
            columns = inSource.isEmpty()
                    ? List.of()
                    : Stream.concat(
                                    hasRowid ? Stream.of("_rowid_") : Stream.empty(),
                                    names("ORDER BY cid").filter(inSource::contains))
                            .toList();
            removed = filling && (name.equals("documents") || name.equals("originals"))
                    ? Set.copyOf(to.select("SELECT id FROM removals", row -> row.text("id")))
                    : Set.of();
            insert = "INSERT OR IGNORE INTO " + SqlSession.quote(name) + " (" + String.join(", ", columns)
                    + ") VALUES (" + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
        }

        /** Returns whether the source had no bad page in this table. */
        boolean copy() {
            if (columns.isEmpty() || scan("")) {
                return true;
            }
            incomplete.add(name);
            copyAroundDamage();
            return false;
        }

        private void copyAroundDamage() {
            if (!hasRowid) {
                scan("ORDER BY "
                        + names("WHERE pk ORDER BY pk")
                                .map(column -> column + " DESC")
                                .collect(joining(", ")));
                return;
            }
            long behind = reached == Long.MIN_VALUE ? 0 : reached;
            for (long step = 1; step > 0 && behind + step > behind; step *= 2) {
                long start = behind + step;
                boolean ended = scan("WHERE _rowid_ > " + start + " ORDER BY _rowid_");
                long furthest = reached;
                if (ended || furthest > start) {
                    scan("WHERE _rowid_ > " + behind + " AND _rowid_ <= " + start + " ORDER BY _rowid_ DESC");
                    if (ended) {
                        return;
                    }
                    behind = furthest;
                    step = 1;
                }
            }
        }

        /** Returns whether it came to its end. */
        private boolean scan(String clauses) {
            try {
                from.forEach(
                        "SELECT " + String.join(", ", columns) + " FROM " + SqlSession.quote(name) + " NOT INDEXED "
                                + clauses,
                        this::copyRow);
                return true;
            } catch (StorageException e) {
                if (!SqlSession.isDamage(e)) {
                    throw e;
                }
                return false;
            }
        }

        private void copyRow(SqlSession.Columns row) {
            var values = new ArrayList<@Nullable RawArgument>();
            for (int column = 1; column <= columns.size(); column++) {
                values.add(row.value(column).map(RawArgument::new).orElse(null));
            }
            if (hasRowid) {
                reached = Math.max(reached, ((Number) row.value(1).orElseThrow()).longValue());
            }
            try {
                check.accept(name, row);
            } catch (RuntimeException _) {
                incomplete.add(name);
                return;
            }
            if (!removed.isEmpty() && removed.contains(row.text("id"))) {
                return;
            }
            int added = to.update(insert, values.toArray());
            rows += added;
            fromSnapshots += filling ? added : 0;
            if (filling && added > 0 && name.equals("documents")) {
                to.update(
                        "UPDATE documents SET fields = json_set(fields, ?, 'true') WHERE id = ?",
                        "$." + Document.FROM_SNAPSHOT,
                        row.text("id"));
            }
        }

        private Stream<String> names(String clauses) {
            return to
                    .select(
                            "SELECT name FROM pragma_table_info(?) " + clauses,
                            row -> SqlSession.quote(row.text("name")),
                            name)
                    .stream();
        }
    }
}
