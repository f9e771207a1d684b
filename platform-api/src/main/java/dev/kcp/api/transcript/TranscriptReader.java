package dev.kcp.api.transcript;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A {@link dev.kcp.api.service.Service} that reads the history of an agent. It only finds and parses: the scan keeps the
 * place in each file, and masks, bounds, stores and indexes what it is given.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface TranscriptReader {
    /**
     * The agent's name, such as {@code codex}. Of two readers with one name, the first in the order of {@linkplain
     * dev.kcp.api.Plugin precedence} is used.
     */
    String name();

    /** The folders below which transcripts lie, given {@code HOME} and the user's other variables. */
    List<Path> folders(Map<String, String> environment);

    /** Whether a file below those folders is a transcript, by its path alone. */
    boolean isTranscript(Path file);

    /**
     * Whether to read a transcript that a hook names outside the folders of every reader. The client of that session may have
     * other variables than the daemon.
     *
     * @since 1.1
     */
    default boolean readsOutsideFolders() {
        return false;
    }

    /**
     * The folder that holds the transcripts of a session's subagents, which need not exist. While the session sends hooks,
     * they are followed with it.
     *
     * @since 1.1
     */
    default Optional<Path> subagentFolder(Path transcript) {
        return Optional.empty();
    }

    /** Whether the file is one record that is rewritten, and not lines that are appended. */
    default boolean isOneRecord(Path file) {
        return false;
    }

    /** False if a record cannot be understood without those before it. A file that has grown is then read from its start. */
    default boolean isResumable() {
        return true;
    }

    /**
     * Goes up when the reader has learnt to read the same files better. Their sessions are then read anew, in place of what
     * was stored, where the files still hold all of it. A session of nothing but prompts that begin with a tag is removed
     * if its file gives no entry now, and has its id in the first record. A stored session whose id is now that of a
     * {@linkplain Origin#agent subagent} moves to its parent, unless text that the reader now leaves out is stored nowhere else.
     *
     * @since 1.1
     */
    default int revision() {
        return 0;
    }

    /**
     * Whether the file must go through {@link #decompress}. It is then read from its start whenever it has changed.
     *
     * @since 1.1
     */
    default boolean isCompressed(Path file) {
        return false;
    }

    /**
     * The lines of a file that {@link #isCompressed}. Closing the result closes {@code bytes}. The scan reads at most
     * 1 GB of it, as UTF-8.
     *
     * @since 1.1
     */
    default InputStream decompress(InputStream bytes) throws IOException {
        return bytes;
    }

    /** A parser for one pass over one file. A pass that resumes gets the file's first line, and then the new ones. */
    Parser open(Path file);

    /** The words of the command that goes on with a session; empty if there is none. */
    default List<String> resumeCommand(String sessionId) {
        return List.of();
    }

    /** Parses the records of one file, on one thread. */
    @FunctionalInterface
    interface Parser {
        /** The entries of a record; none if it is of no interest. If this throws, only that record is skipped. */
        List<Entry> parse(String record);

        /**
         * How many of the records that were parsed last a pass must be given again, if it resumes here. A parser asks for
         * those whose meaning depends on records to come. It gets at most 1,000, and their entries count once.
         *
         * @since 1.1
         */
        default int overlap() {
            return 0;
        }
    }
}
