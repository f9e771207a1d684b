package dev.kcp.plugins.storepostgres.team;

import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import java.util.List;
import java.util.UUID;

/**
 * How far pushing has got. The server and the archive each keep a copy. It counts only while the two agree, since
 * either may have been restored from a backup.
 *
 * @param sharesSignature the signature of the {@link Shares} that the push went by; the server is not told it
 * @param epoch a random id that stands for that signature on the server
 */
record PushCheckpoint(String sharesSignature, String epoch, String cursor) {
    private static final String TABLE = """
            CREATE TABLE store_postgres_bookmark (signature TEXT NOT NULL, round TEXT NOT NULL, cursor TEXT NOT NULL);
            INSERT INTO store_postgres_bookmark VALUES ('', '', '');""";

    /** Matches no shares, so that all is compared again. */
    static final PushCheckpoint NONE = new PushCheckpoint("", "", "");

    static void markColumns(Storage storage) {
        storage.markNotUserText("store_postgres_bookmark", "signature", "round", "cursor");
    }

    static Database table(Storage storage) {
        return storage.database("bookmark", List.of(TABLE));
    }

    static PushCheckpoint beginning(String sharesSignature) {
        return new PushCheckpoint(sharesSignature, UUID.randomUUID().toString(), "");
    }

    static PushCheckpoint read(Database table) {
        return table.query(
                        "SELECT * FROM store_postgres_bookmark",
                        row -> new PushCheckpoint(row.text("signature"), row.text("round"), row.text("cursor")))
                .getFirst();
    }

    static PushCheckpoint agreed(Database table, String serversMark) {
        PushCheckpoint own = read(table);
        return own.mark().equals(serversMark) ? own : NONE;
    }

    PushCheckpoint at(String later) {
        return new PushCheckpoint(sharesSignature, epoch, later);
    }

    /** The part of this checkpoint that the server keeps. */
    String mark() {
        return epoch + " " + cursor;
    }

    void save(Database table) {
        table.write(transaction -> transaction.update(
                "UPDATE store_postgres_bookmark SET signature = ?, round = ?, cursor = ?",
                new Database.Verbatim(sharesSignature),
                new Database.Verbatim(epoch),
                new Database.Verbatim(cursor)));
    }
}
