package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import java.time.Instant;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Notes the start of a conversation's shell commands and how they ended, as the event log does for those that a hook saw. */
record CommandTable(Database.Transaction transaction, ConversationId identity, UnaryOperator<String> mask) {
    private static final int COMMAND_CHARS = 500;
    private static final int PREVIEW_CHARS = 200;
    private static final Pattern EXIT_CODE = Pattern.compile("(?:Error: )?Exit code:? (-?\\d{1,9})\\b");

    /** How a command ended. */
    private record Outcome(String status, @Nullable Integer exitCode, String preview) {}

    /** The id is null for a command that is taken from stored text. */
    void begin(@Nullable String id, String command, int part, String folder, Instant time) {
        transaction.update(
                "INSERT OR IGNORE INTO transcript_index_commands (key, call, session_id, project, time, part, command) VALUES (?, ?, ?, ?, ?, ?, ?)",
                identity.key(),
                id == null ? null : StoredText.hash(id),
                identity.sessionId(),
                folder,
                time.toEpochMilli(),
                part,
                start(command, COMMAND_CHARS));
    }

    /** Without an id, it ends the command that began last. */
    void end(@Nullable String id, String output, boolean failed) {
        Outcome outcome = outcome(start(output, PREVIEW_CHARS), failed);
        // The rest of a long command may name a file that the reader is denied, so its output is not quoted.
        transaction.update(
                "UPDATE transcript_index_commands SET status = ?1, exit_code = ?2, preview = iif(length(command) < ?3, ?4, '') WHERE "
                        + (id == null
                                ? "rowid = (SELECT max(rowid) FROM transcript_index_commands) AND key = ?5 AND call IS ?6"
                                : "key = ?5 AND call = ?6"),
                new Database.Verbatim(outcome.status()),
                outcome.exitCode(),
                COMMAND_CHARS * 9 / 10,
                outcome.preview(),
                identity.key(),
                id == null ? null : StoredText.hash(id));
    }

    /** Drops the commands that were taken from stored text. */
    void dropBackfilled() {
        transaction.update("DELETE FROM transcript_index_commands WHERE key = ? AND call IS NULL", identity.key());
    }

    private static Outcome outcome(String output, boolean failed) {
        Matcher code = EXIT_CODE.matcher(output);
        if (failed && code.lookingAt()) {
            return new Outcome(
                    "failed",
                    Integer.valueOf(code.group(1)),
                    output.substring(code.end()).strip());
        }
        if (failed) {
            return new Outcome("failed", null, output);
        }
        return output.startsWith("Command running in background")
                ? new Outcome("background", null, output)
                : new Outcome("succeeded", 0, output);
    }

    /** The end of what is masked may hold half a secret, so more is masked than is kept. */
    private String start(String text, int chars) {
        return Text.truncate(mask.apply(StoredText.clean(Text.truncate(text, chars + 4_000))), chars)
                .stripTrailing();
    }
}
