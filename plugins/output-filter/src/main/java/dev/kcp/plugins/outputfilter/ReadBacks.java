package dev.kcp.plugins.outputfilter;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.store.Database.Verbatim;
import dev.kcp.api.store.StorageException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Counts how often the model has read back a command's cut successes, and so learns which stay whole in a project. */
record ReadBacks(PluginContext context, TuningDatabase database) {
    private static final int MIN_READ_BACKS = 2;
    private static final Duration MAX_UNREAD_AGE = Duration.ofDays(30);

    /** Whether the call's success is not to be cut. A damaged archive says no, so that the filter goes on working. */
    boolean staysWhole(Session session, ToolCall call) {
        try {
            return call.bashCommand()
                    .filter(command -> count(digest(command, session.folder())) >= MIN_READ_BACKS)
                    .isPresent();
        } catch (StorageException _) {
            return false;
        }
    }

    void cut(String originalId, Session session, String command) {
        Instant now = context.clock().instant();
        String folder = session.folder().toString();
        Verbatim digest = digest(command, session.folder());
        database.get().write(transaction -> {
            transaction.update(
                    "DELETE FROM output_filter_successes WHERE read_backs = 0 AND time < ?",
                    now.minus(MAX_UNREAD_AGE).toEpochMilli());
            if (context.storage().mayKeep(session.id(), folder, now)) {
                transaction.update(
                        "INSERT OR IGNORE INTO output_filter_successes VALUES (?, ?, ?, ?, ?, 0)",
                        new Verbatim(originalId),
                        session.id(),
                        folder,
                        now.toEpochMilli(),
                        digest);
            }
        });
    }

    void readBack(String originalId) {
        database.get()
                .write(transaction -> transaction.update(
                        "UPDATE output_filter_successes SET read_backs = read_backs + 1 WHERE original_id = ?",
                        new Verbatim(originalId)));
    }

    /** Drops the read-backs of a command in a folder's project, or all of them. Returns whether there were any. */
    boolean reset(@Nullable String command, Path folder) {
        Verbatim digest = command == null ? null : digest(command, folder);
        return database.get()
                        .writeAndGet(transaction -> transaction.update(
                                "DELETE FROM output_filter_successes WHERE read_backs > 0 AND command_digest = coalesce(?, command_digest)",
                                digest))
                > 0;
    }

    private long count(Verbatim digest) {
        return database.get()
                .query(
                        "SELECT sum(read_backs) AS n FROM output_filter_successes WHERE command_digest = ? AND read_backs > 0",
                        row -> row.number("n"),
                        digest)
                .getFirst();
    }

    private Verbatim digest(String command, Path folder) {
        return CommandKey.digest(command, context.projects().of(folder));
    }
}
