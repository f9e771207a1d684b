package dev.kcp.plugins.storepostgres.team;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.PluginContext;
import dev.kcp.api.store.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Notes what shared folders hold and since when, since the disk stops showing that after a move or a deletion. */
final class FolderHistory {
    /**
     * What a folder held when it was last seen. Times are epoch milliseconds.
     *
     * @param born of its checkout, which that tells from others; 0 for a plain folder
     * @param origin a digest of the checkout's remote, for as long as the folder is shared; else empty
     * @param since from when sessions in the folder were about this
     * @param noted when this was first seen there
     */
    record Note(long born, String origin, long since, long noted) {
        boolean isRepository() {
            return born != 0;
        }
    }

    /** Paths and URLs are kept as digests, so that no forgotten word stays here. */
    private static final String TABLE = """
            CREATE TABLE store_postgres_folders (
                folder TEXT PRIMARY KEY, born INTEGER NOT NULL, origin TEXT NOT NULL, since INTEGER NOT NULL, noted INTEGER NOT NULL);""";

    private final PluginContext context;
    private @Nullable Database table;

    FolderHistory(PluginContext context) {
        this.context = context;
        context.storage().markNotUserText("store_postgres_folders", "folder", "origin");
    }

    /** What the folder holds or, if it is gone, what it was last seen to hold. */
    synchronized Optional<Note> look(Path folder) {
        Optional<Note> last = table()
                .query(
                        "SELECT * FROM store_postgres_folders WHERE folder = ?",
                        row -> new Note(
                                row.number("born"), row.text("origin"), row.number("since"), row.number("noted")),
                        key(folder))
                .stream()
                .findFirst();
        if (!Files.isDirectory(folder)) {
            return last;
        }
        Note now;
        try {
            now = next(folder, last.orElse(null));
        } catch (IOException _) {
            // Nothing is shared of a folder that cannot be read.
            return Optional.of(new Note(Long.MAX_VALUE, "", Long.MAX_VALUE, 0));
        }
        if (!last.equals(Optional.of(now))) {
            table().write(transaction -> transaction.update(
                    "INSERT OR REPLACE INTO store_postgres_folders VALUES (?, ?, ?, ?, ?)",
                    key(folder),
                    now.born,
                    new Database.Verbatim(now.origin),
                    now.since,
                    now.noted));
        }
        return Optional.of(now);
    }

    /** Any other folder may hold another project unseen, so a new clone there does not go on from the last one. */
    synchronized void watchOnly(Collection<Path> folders) {
        Set<Database.Verbatim> watched =
                folders.stream().map(FolderHistory::key).collect(Collectors.toSet());
        table()
                .query(
                        "SELECT folder FROM store_postgres_folders WHERE origin <> ''",
                        row -> new Database.Verbatim(row.text("folder")))
                .stream()
                .filter(key -> !watched.contains(key))
                .forEach(key -> table().write(transaction ->
                        transaction.update("UPDATE store_postgres_folders SET origin = '' WHERE folder = ?", key)));
    }

    /** Has the table opened anew, since a repair may have lost it. */
    synchronized void reopen() {
        table = null;
    }

    private Note next(Path folder, @Nullable Note last) throws IOException {
        Optional<Repository> found = Repository.at(folder);
        long born = found.map(repository -> repository.born().toEpochMilli()).orElse(0L);
        String origin = found.map(Repository::origin)
                .filter(url -> !url.isEmpty())
                .map(FolderHistory::digest)
                .orElse("");
        if (last != null && (last.born == born || (!origin.isEmpty() && origin.equals(last.origin)))) {
            return new Note(born, origin, last.since, last.noted);
        }
        long arrived = found.map(Repository::arrived).map(Instant::toEpochMilli).orElse(0L);
        // What seems older than the last note was not here then, so it was moved here since.
        boolean movedIn = last != null && arrived < last.noted;
        return new Note(
                born,
                origin,
                movedIn ? Repository.changed(folder).toEpochMilli() : arrived,
                context.clock().millis());
    }

    private Database table() {
        if (table == null) {
            table = context.storage().database("folders", List.of(TABLE));
        }
        return table;
    }

    private static Database.Verbatim key(Path folder) {
        return new Database.Verbatim(digest(Normalizer.normalize(folder.toString(), Normalizer.Form.NFC)));
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}
