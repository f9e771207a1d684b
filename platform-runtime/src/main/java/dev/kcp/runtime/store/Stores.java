package dev.kcp.runtime.store;

import dev.kcp.api.search.Document;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.home.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The three databases under {@code data/}. Each has its own writer, so a long scan never delays a hook. */
public final class Stores implements AutoCloseable {
    /** A hook would rather leave output whole than wait. */
    private static final Duration ON_THE_HOOKS_PATH = Duration.ofMillis(500);

    private static final Duration IN_THE_BACKGROUND = Duration.ofSeconds(3);

    private final Path folder;
    private final Sqlite archive;
    private final List<Sqlite> all;
    private final Originals originals;
    private final Documents documents;
    private final Ledger ledger;
    private final Sqlite originalsFile;
    private final Sqlite indexFile;
    private final Forgotten forgotten;

    public Stores(Path folder, InstantSource clock, Consumer<String> faults) {
        this.folder = folder;
        archive = new Sqlite(folder, "archive", IN_THE_BACKGROUND, this::mask, faults);
        originalsFile = new Sqlite(folder, "originals", ON_THE_HOOKS_PATH, this::mask, faults);
        // All that it holds comes from the other two.
        indexFile = new Sqlite(folder, "index", IN_THE_BACKGROUND, UnaryOperator.identity(), faults);
        all = List.of(originalsFile, archive, indexFile);
        forgotten = new Forgotten(archive);
        originals = new Originals(originalsFile, forgotten, clock);
        documents = new Documents(archive, forgotten);
        ledger = new Ledger(archive, clock);
    }

    public Originals originals() {
        return originals;
    }

    public Documents documents() {
        return documents;
    }

    public Ledger ledger() {
        return ledger;
    }

    public Forgotten forgotten() {
        return forgotten;
    }

    /** The file of the built-in search index. */
    public Sqlite indexFile() {
        return indexFile;
    }

    /** A document of any collection. */
    public Optional<Document> document(String id) {
        return (id.startsWith("o") ? originals.document(id) : Optional.<Document>empty()).or(() -> documents.get(id));
    }

    public boolean hasCollection(String name) {
        return documents.hasCollection(name)
                || originals.captures().stream()
                        .anyMatch(placed -> placed.capture().collection().equals(name));
    }

    /** Loads SQLite and opens the archive, so that the first to need it does not wait. A failure is left for them to meet. */
public void openArchive() {
try { var _ = archive.identity(); } catch (StorageException _) {
// It is tried again at each use.
}
}

/** See {@link Sqlite#settle}. */
    public void settle() {
        archive.settle();
        indexFile.settle();
    }

    /** Why a database cannot be written, for each that cannot. */
    public List<String> problems() {
        var problems = new ArrayList<String>();
        for (Sqlite database : all) {
            try {
                database.check();
            } catch (StorageException e) {
                problems.add(String.valueOf(e.getMessage()));
            }
        }
        return problems;
    }

    /** The damaged databases that are kept for the user to look at. */
    public List<Path> setAside() throws IOException {
        return PrivateFiles.list(folder).stream()
                .filter(file -> file.toString().matches(".*\\.damaged-\\d+\\.db"))
                .toList();
    }

    public Sqlite archive() {
        return archive;
    }

    Sqlite originalsFile() {
        return originalsFile;
    }

    private String mask(String text) {
        return forgotten.mask(text);
    }

    @Override
    public void close() {
        all.forEach(Sqlite::close);
    }
}
