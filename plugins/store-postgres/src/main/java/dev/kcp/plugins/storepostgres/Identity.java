package dev.kcp.plugins.storepostgres;

import dev.kcp.api.store.Storage;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What tells this kcp home from every other. It is made when it is first needed, and lasts as long as the archive. */
final class Identity implements Supplier<String> {
    private static final String TABLE =
            "CREATE TABLE store_postgres_identity (id INTEGER NOT NULL); INSERT INTO store_postgres_identity VALUES (random());";

    private final Storage storage;
    private @Nullable String id;

    Identity(Storage storage) {
        this.storage = storage;
    }

    @Override
    public synchronized String get() {
        if (id == null) {
            id = storage.database("identity", List.of(TABLE))
                    .query("SELECT id FROM store_postgres_identity", row -> Long.toHexString(row.number("id")))
                    .getFirst();
        }
        return id;
    }
}
