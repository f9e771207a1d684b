package dev.kcp.api.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The ways in which a plugin writes. Each masks secrets first, and makes files that only their owner can read. Each
 * throws {@link StorageException} when the disk or a database fails.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Storage {
    /** What stands in place of a secret. */
    String MASKED = "[masked]";

    /** What stands in place of text that the user had kcp forget. */
    String FORGOTTEN = "[forgotten]";

    /**
     * Opens private state in the archive, applying the migrations that are new, each in one transaction.
     *
     * <p>{@code kcp forget} reaches these tables. It deletes the rows whose column {@code session_id} or {@code
     * project} names a forgotten session or folder, and takes forgotten text out of every text column that is not
     * {@linkplain #markNotUserText marked}.
     *
     * @param name names this list of migrations within the plugin
     * @param migrations SQLite scripts; the first makes version 1. Only ever append to the list. All plugins share
     *     one namespace, so begin table names with the plugin's id
     * @throws StorageException also if the state is from a newer version of the plugin; it is left untouched
     */
    Database database(String name, List<String> migrations);

    /**
     * Opens private state as {@link #database(String, List)} does, with migrations that are resources.
     *
     * @param name names this list of migrations within the plugin
     * @param beside a class in whose package the resources lie
     * @param resources the scripts' file names in order, such as {@code tables-1.sql}
     */
    default Database database(String name, Class<?> beside, String... resources) {
        var migrations = new ArrayList<String>();
        for (String resource : resources) {
            try (InputStream script = Objects.requireNonNull(
                    beside.getResourceAsStream(resource),
                    () -> "the jar has no " + resource + " beside " + beside.getName())) {
                migrations.add(new String(script.readAllBytes(), UTF_8));
            } catch (IOException e) {
                throw new StorageException(resource + " cannot be read", e);
            }
        }
        return database(name, migrations);
    }

    /**
     * Marks columns that hold no user text, but names that the plugin needs in order to work, such as keywords, digests
     * or a registered folder. {@code kcp forget --text} leaves them as they are. Bind their values as {@link
     * Database.Verbatim}. Call it at the plugin's start; it opens nothing, and also holds once the plugin is disabled.
     *
     * @param table a table; or a file of {@link #appendJsonLines} or a collection, whose fields are then meant
     *
     * @since 1.1
     */
    void markNotUserText(String table, String... columns);

    /**
     * Says where the plugin has copied stored text to, outside kcp's folder, in place of what it said before. If the plugin
     * is not running, {@code kcp forget} tells the user that these places still have the text, and the plugin's {@link
     * dev.kcp.api.service.Forgetter} is called once it runs again. Call it from a job or a tool.
     *
     * @param places each as a sentence would name it, such as {@code the team's server db.example.com}
     * @since 1.1
     */
    void keepsCopiesAt(List<String> places);

    /**
     * Keeps the full text of some output until it expires, searchable in the collection {@code outputs}.
     *
     * @return the id that {@code kcp show} takes; the same title, folder and text always give the same one
     */
    String keepOriginal(Session session, String title, String text);

    /** Reads back an original, unless it has expired. */
    Optional<String> original(String id);

    /**
     * Appends records as JSON lines, in one write, to a file directly in kcp's folder. The component {@code exitCode}
     * becomes the field {@code exit_code}. If the file ends in a torn line, that line is ended first.
     */
    void appendJsonLines(String fileName, List<? extends Record> records);

    /**
     * Appends a line to a log directly in kcp's folder. Past 1 MB the log becomes {@code NAME.1} and starts again. A
     * failure to write is ignored.
     */
    void appendLog(String fileName, String line);

    /**
     * Runs one transaction on a SQLite file directly in kcp's folder, which other programs read and write too. What it
     * deletes is overwritten. {@code kcp forget} does not reach such a file: offer a {@link
     * dev.kcp.api.service.Forgetter}.
     */
    void writeShared(String fileName, Consumer<Database.Transaction> work);

    /**
     * Whether something from this session, folder and time may be stored: not if it is a replay or was forgotten, or if its project is
     * excluded. Either text may be empty. Ask inside the transaction that stores it.
     *
     * @throws StorageException while a mistake in the config hides which projects are excluded
     */
    boolean mayKeep(String sessionId, String folder, Instant time);

    /**
     * Whether a call that was made in this folder, and its result, may be stored: not if it names a path in an excluded
     * project, also by way of a link or a {@code cd}, or if the result quotes a file there as {@code grep} does.
     *
     * @param result empty if there is none yet
     * @throws StorageException while a mistake in the config hides which projects are excluded
     * @since 1.1
     */
    boolean mayKeep(ToolCall call, String folder, String result);

    /**
     * Whether the user has had kcp forget this session, or this folder at that time or later. Either text may be empty.
     *
     * @since 1.1
     */
    boolean isForgotten(String sessionId, String folder, Instant time);

    /**
     * The text with {@link #FORGOTTEN} in place of all that the user has had kcp forget. Secrets stay.
     *
     * @since 1.1
     */
    String withoutForgotten(String text);

    /** The excluded projects, as the user wrote them. When they change, {@link #mayKeep} may refuse what is stored already. */
    List<String> exclusions();

    /** Opens another program's SQLite file, which is never changed. */
    ForeignDatabase openForeign(Path file);

    /** The text as it would be written, without secrets and forgotten text. Call it before shortening text, since half a secret is not recognised. */
    String mask(String text);
}
