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

/** Records what shared folders hold and since when, because the disk stops showing that after a move or a deletion. */
final class FolderHistory {
    /**
     * What a folder held when it was last seen. Times are epoch milliseconds.
     *
     * @param created when its checkout was made, which tells that checkout from others; 0 for a plain folder
     * @param origin a digest of the checkout's remote, for as long as the folder is shared; otherwise empty
     * @param since the time from which sessions in the folder were about this content
     * @param firstSeen when kcp first saw this content there
     */
    record Observation(long created, String origin, long since, long firstSeen) {
        boolean isRepository() {
            return created != 0;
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
    synchronized Optional<Observation> observe(Path folder) {
        Optional<Observation> last = table()
                .query(
                        "SELECT * FROM store_postgres_folders WHERE folder = ?",
                        row -> new Observation(
                                row.number("born"), row.text("origin"), row.number("since"), row.number("noted")),
                        key(folder))
                .stream()
                .findFirst();
        if (!Files.isDirectory(folder)) {
            return last;
        }
        Observation now;
        try {
            now = next(folder, last.orElse(null));
        } catch (IOException _) {
            // Nothing is shared of a folder that cannot be read.
            return Optional.of(new Observation(Long.MAX_VALUE, "", Long.MAX_VALUE, 0));
        }
        if (!last.equals(Optional.of(now))) {
            table().write(transaction -> transaction.update(
                    "INSERT OR REPLACE INTO store_postgres_folders VALUES (?, ?, ?, ?, ?)",
                    key(folder),
                    now.created,
                    new Database.Verbatim(now.origin),
                    now.since,
                    now.firstSeen));
        }
        return Optional.of(now);
    }

    /**
     * Forgets the remotes of all other folders. Those are not watched and may hold another project meanwhile, so a new
     * clone there does not continue the last one.
     */
    synchronized void clearOriginsExcept(Collection<Path> folders) {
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

    /** Makes the next use open the table again, since a repair may have lost it. */
    synchronized void reopen() {
        table = null;
    }

    private Observation next(Path folder, @Nullable Observation last) throws IOException {
        Optional<Repository> found = Repository.at(folder);
        long created =
                found.map(repository -> repository.created().toEpochMilli()).orElse(0L);
        String origin = found.map(Repository::origin)
                .filter(url -> !url.isEmpty())
                .map(FolderHistory::digest)
                .orElse("");
        if (last != null && (last.created == created || (!origin.isEmpty() && origin.equals(last.origin)))) {
            return new Observation(created, origin, last.since, last.firstSeen);
        }
        long arrived = found.map(Repository::arrived).map(Instant::toEpochMilli).orElse(0L);
        // A checkout that is older than the last observation was not here then, so it has been moved here since.
        boolean movedIn = last != null && arrived < last.firstSeen;
        return new Observation(
                created,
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
