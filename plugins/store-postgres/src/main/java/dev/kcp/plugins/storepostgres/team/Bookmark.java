package dev.kcp.plugins.storepostgres.team;

import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import java.util.List;
import java.util.UUID;

/**
 * How far pushing has got. The server and the archive each keep it, and it counts only while they agree: either may have
 * been restored from a backup.
 *
 * @param signature of the {@link Shares} that were gone by; the server is not told it
 * @param round stands for the signature on the server
 */
record Bookmark(String signature, String round, String cursor) {
    private static final String TABLE = """
            CREATE TABLE store_postgres_bookmark (signature TEXT NOT NULL, round TEXT NOT NULL, cursor TEXT NOT NULL);
            INSERT INTO store_postgres_bookmark VALUES ('', '', '');""";

    /** Matches no shares, so that all is compared again. */
    static final Bookmark NONE = new Bookmark("", "", "");

    static void markColumns(Storage storage) {
        storage.markNotUserText("store_postgres_bookmark", "signature", "round", "cursor");
    }

    static Database table(Storage storage) {
        return storage.database("bookmark", List.of(TABLE));
    }

    static Bookmark beginning(String signature) {
        return new Bookmark(signature, UUID.randomUUID().toString(), "");
    }

    static Bookmark read(Database table) {
        return table.query(
                        "SELECT * FROM store_postgres_bookmark",
                        row -> new Bookmark(row.text("signature"), row.text("round"), row.text("cursor")))
                .getFirst();
    }

    static Bookmark agreed(Database table, String serversMark) {
        Bookmark own = read(table);
        return own.mark().equals(serversMark) ? own : NONE;
    }

    Bookmark at(String later) {
        return new Bookmark(signature, round, later);
    }

    /** What the server keeps. */
    String mark() {
        return round + " " + cursor;
    }

    void save(Database table) {
        table.write(transaction -> transaction.update(
                "UPDATE store_postgres_bookmark SET signature = ?, round = ?, cursor = ?",
                new Database.Verbatim(signature),
                new Database.Verbatim(round),
                new Database.Verbatim(cursor)));
    }
}
