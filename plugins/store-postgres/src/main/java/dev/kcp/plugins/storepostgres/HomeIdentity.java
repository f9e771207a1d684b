package dev.kcp.plugins.storepostgres;

import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import dev.kcp.plugins.storepostgres.server.KnownServers;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The id that tells this kcp home from every other. It is made when it is first needed. The archive holds it, so that a
 * backup takes it to a new machine. A copy beside the archive takes precedence, so that a restore leaves no rows on a
 * server without an owner.
 */
final class HomeIdentity implements Supplier<String> {
    private static final String TABLE =
            "CREATE TABLE store_postgres_identity (id INTEGER NOT NULL); INSERT INTO store_postgres_identity VALUES (random());";

    private final Storage storage;
    private @Nullable String id;

    HomeIdentity(Storage storage) {
        this.storage = storage;
        storage.markNotUserText("store_postgres_identity", "id");
    }

    @Override
    public synchronized String get() {
        if (id == null) {
            Database archive = storage.database("identity", List.of(TABLE));
            long archived = archive.query("SELECT id FROM store_postgres_identity", row -> row.number("id"))
                    .getFirst();
            var kept = new AtomicLong();
            storage.writeShared(KnownServers.FILE, transaction -> {
                transaction.update("CREATE TABLE IF NOT EXISTS identity (id INTEGER NOT NULL)");
                transaction.update("INSERT INTO identity SELECT ? WHERE NOT EXISTS (SELECT 1 FROM identity)", archived);
                kept.set(transaction
                        .query("SELECT id FROM identity", row -> row.number("id"))
                        .getFirst());
            });
            if (kept.get() != archived) {
                archive.write(
                        transaction -> transaction.update("UPDATE store_postgres_identity SET id = ?", kept.get()));
            }
            id = Long.toHexString(kept.get());
        }
        return id;
    }
}
