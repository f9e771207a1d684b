package dev.kcp.plugins.outputfilter;

import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables of cuts, their read-backs and the kept commands. They open at first use, so that the filter starts while the archive is busy or damaged. */
final class TuningDatabase {
    private static final List<String> MIGRATIONS = List.of("""
            CREATE TABLE output_filter_cuts (
                original_id TEXT PRIMARY KEY, session_id TEXT NOT NULL, project TEXT NOT NULL, time INTEGER NOT NULL,
                manifest_key TEXT NOT NULL, raw_lines INTEGER NOT NULL, max_lines INTEGER NOT NULL, read_back INTEGER NOT NULL);
            """, """
            CREATE TABLE output_filter_successes (
                original_id TEXT PRIMARY KEY, session_id TEXT NOT NULL, project TEXT NOT NULL, time INTEGER NOT NULL,
                command_digest TEXT NOT NULL, read_backs INTEGER NOT NULL);
            CREATE INDEX output_filter_successes_by_command ON output_filter_successes (command_digest);
            """, """
            CREATE TABLE output_filter_kept (command_digest TEXT PRIMARY KEY, project TEXT NOT NULL);
            """, """
            DROP INDEX output_filter_successes_by_command;
            CREATE INDEX output_filter_successes_read ON output_filter_successes (command_digest) WHERE read_backs > 0;
            CREATE INDEX output_filter_successes_unread ON output_filter_successes (time) WHERE read_backs = 0;
            """);

    private final Storage storage;
    private @Nullable Database database;

    TuningDatabase(Storage storage) {
        this.storage = storage;
        storage.markNotUserText("output_filter_successes", "original_id", "command_digest");
        storage.markNotUserText("output_filter_kept", "command_digest");
    }

    synchronized Database get() {
        if (database == null) {
            database = storage.database("tuning", MIGRATIONS);
        }
        return database;
    }
}
