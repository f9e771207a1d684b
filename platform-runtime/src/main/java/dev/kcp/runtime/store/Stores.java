package dev.kcp.runtime.store;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.search.Document;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.store.document.Documents;
import dev.kcp.runtime.store.mask.ForgetRuleStore;
import dev.kcp.runtime.store.mask.Masking;
import dev.kcp.runtime.store.mask.VerbatimColumns;
import dev.kcp.runtime.store.original.Originals;
import dev.kcp.runtime.store.original.SliceTable;
import dev.kcp.runtime.store.secret.CustomPatterns;
import dev.kcp.runtime.store.sqlite.DatabaseFile;
import dev.kcp.runtime.store.sqlite.Recovery;
import dev.kcp.runtime.store.sqlite.SchemaCopy;
import dev.kcp.runtime.store.sqlite.Snapshots;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.sqlite.Sqlite;
import dev.kcp.runtime.store.sqlite.Workload;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The three databases under {@code data/}. Each has its own writer, so a long scan never delays a hook. */
public final class Stores implements AutoCloseable {

    private final Path folder;
    private final Sqlite archive;
    private final List<Sqlite> all;
    private final Originals originals;
    private final Documents documents;
    private final UsageCounters usage;
    private final Sqlite originalsFile;
    private final Sqlite indexFile;
    private final ForgetRuleStore forgotten;
    private final Masking masking;
    private final Snapshots snapshots;
    private final VerbatimColumns verbatimColumns;

    public Stores(Path folder, InstantSource clock, Consumer<String> faults) {
        this(folder, clock, faults, () -> CustomPatterns.NONE);
    }

    public Stores(Path folder, InstantSource clock, Consumer<String> faults, Supplier<CustomPatterns> patterns) {
        this.folder = folder;
        archive = open("archive", Workload.BACKGROUND, this::mask, Stores::checkRow, faults);
        originalsFile = open("originals", Workload.HOOKS, this::mask, Stores::checkRow, faults);
        // All that it holds comes from the other two.
        indexFile = open("index", Workload.BACKGROUND, UnaryOperator.identity(), null, faults);
        all = List.of(originalsFile, archive, indexFile);
        forgotten = new ForgetRuleStore(archive, folder.resolve("forgotten.json"));
        verbatimColumns = new VerbatimColumns(archive);
        masking = new Masking(patterns, forgotten::rules, verbatimColumns);
        originals = new Originals(originalsFile, masking, clock);
        documents = new Documents(archive, masking);
        usage = new UsageCounters(archive, clock);
        snapshots = new Snapshots(folder, archive, originalsFile, clock);
    }

    public Originals originals() {
        return originals;
    }

    public Documents documents() {
        return documents;
    }

    public UsageCounters usage() {
        return usage;
    }

    public ForgetRuleStore forgotten() {
        return forgotten;
    }

    public Snapshots snapshots() {
        return snapshots;
    }

    /** See {@link SchemaCopy}. */
    public void recordTables() throws IOException {
        for (Sqlite database : List.of(archive, originalsFile)) {
            new SchemaCopy(database.file()).record(database);
        }
    }

    public Masking masking() {
        return masking;
    }

    public VerbatimColumns verbatimColumns() {
        return verbatimColumns;
    }

    public ExternalCopies externalCopies() {
        return new ExternalCopies(archive);
    }

    /** The file of the built-in search index. */
    public Sqlite indexFile() {
        return indexFile;
    }

    /** A document of any collection. */
    public Optional<Document> document(String id) {
        return (Originals.isId(id) ? originals.document(id) : Optional.<Document>empty()).or(() -> documents.get(id));
    }

    /** Whether {@link #document} would find one, without reading an original's text. */
    public boolean has(String id) {
        return (Originals.isId(id) && originals.withoutText(id).isPresent())
                || documents.get(id).isPresent();
    }

    /** The folders for which a document or an original is stored. */
    public Set<String> folders() {
        var folders =
                new HashSet<>(archive.select("SELECT DISTINCT project FROM documents", row -> row.text("project")));
        folders.addAll(originalsFile.select("SELECT DISTINCT project FROM originals", row -> row.text("project")));
        folders.remove("");
        return folders;
    }

    public boolean hasCollection(String name) {
        return documents.hasCollection(name)
                || originals.captures().stream()
                        .anyMatch(placed -> placed.capture().collection().equals(name));
    }

    /** Loads SQLite and opens the archive, so that the first to need it does not wait. A failure is left for them to meet. */
    public void openArchive() {
        try {
            var _ = archive.identity();
        } catch (StorageException _) {
            // It is tried again at each use.
        }
    }

    /** See {@link Sqlite#settle}. */
    public void settle() {
        archive.settle();
        indexFile.settle();
    }

    /** See {@link Sqlite#releaseMemory}. */
    public void releaseMemory() {
        all.forEach(Sqlite::releaseMemory);
    }

    /** Why a database cannot be used, for each that cannot. It reads them whole, so any damage is found and dealt with. */
    public List<String> problems() {
        var problems = new ArrayList<String>();
        for (Sqlite database : all) {
            try {
                twiceIfDamaged(database::check);
            } catch (StorageException e) {
                problems.add(String.valueOf(e.getMessage()));
            }
        }
        return problems;
    }

    /** The databases that were damaged or replaced, and are kept for the user to look at. Of a deleted one, its log. */
    public List<Path> setAside() throws IOException {
        return PrivateFiles.list(folder).stream()
                .filter(file -> String.valueOf(file.getFileName()).matches(DatabaseFile.ASIDE + "(-wal)?"))
                .filter(file -> !file.toString().endsWith("-wal")
                        || !Files.exists(Path.of(file.toString().replaceFirst("-wal$", ""))))
                .toList();
    }

    /** The archive and the originals, which cannot be rebuilt. */
    public List<DatabaseFile> durableFiles() {
        return List.of(archive.file(), originalsFile.file());
    }

    /** Copies the archive and then the originals into a folder, so that every original which the archive names is there. */
    public List<Path> copyInto(Path target) {
        var copies = new ArrayList<Path>();
        for (Sqlite database : List.of(archive, originalsFile)) {
            Path copy = new DatabaseFile(target, database.file().name()).path();
            database.copyTo(copy);
            copies.add(copy);
        }
        return copies;
    }

    public Sqlite archive() {
        return archive;
    }

    public Sqlite originalsFile() {
        return originalsFile;
    }

    private Sqlite open(
            String name,
            Workload workload,
            UnaryOperator<String> mask,
            @Nullable BiConsumer<String, SqlSession.Columns> check,
            Consumer<String> faults) {
        var file = new DatabaseFile(folder, name);
        return new Sqlite(file, workload, mask, new Recovery(file, check, faults));
    }

    static void checkRow(String table, SqlSession.Columns row) {
        if (table.equals("documents")) {
            var _ = Documents.document(row);
        } else if (table.equals("originals")) {
            var _ = Documents.fields(row);
        } else if (table.equals("slices")) {
            var _ = SliceTable.bytes(SliceTable.slice(row));
        }
    }

    /** Retries once after damage: the failed call has the file replaced, so the second finds a sound one. */
    private static void twiceIfDamaged(Runnable work) {
        try {
            work.run();
        } catch (StorageException e) {
            if (!SqlSession.isDamage(e)) {
                throw e;
            }
            work.run();
        }
    }

    private String mask(String text) {
        return masking.argument(text);
    }

    @Override
    public void close() {
        all.forEach(Sqlite::close);
    }
}
