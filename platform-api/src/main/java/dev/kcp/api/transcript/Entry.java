package dev.kcp.api.transcript;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened in a conversation. Later versions add kinds, so the set is not sealed.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Entry {
    /** Where and when the entry was made. */
    Origin origin();

    /**
     * An id that does not change when the entry is read again. Of two entries of one kind and id in a conversation,
     * the first counts.
     */
    String id();

    /** What the user said. */
    record Prompt(Origin origin, String id, String text) implements Entry {}

    /** What the agent said. */
    record Answer(Origin origin, String id, String text) implements Entry {}

    /** Text that is worth finding and that neither said, such as the summary of a compaction. */
    record Note(Origin origin, String id, String text) implements Entry {}

    /**
     * The name that the user gave the conversation. The last one counts.
     *
     * @apiNote Experimental.
     * @since 1.1
     */
    record Name(Origin origin, String id, String text) implements Entry {}

    /**
     * The place of a record in a conversation that can branch. It comes after the record's other entries, and has the id
     * of its {@link Prompt}, {@link Note} or {@link Call}. When one of those goes on from an earlier turn, the turns between
     * count as rewound, unless a later one goes on from their end.
     *
     * @param parent the id of the record that it goes on from; empty if it begins the conversation anew, and null if it
     *     goes on from the latest
     * @apiNote Experimental.
     * @since 1.1
     */
    record Link(Origin origin, String id, @Nullable String parent) implements Entry {}

    /**
     * A tool call.
     *
     * @param text the command line of a shell call; for others, the arguments as a person would read them
     * @param files those that it names, absolute or relative to the folder
     */
    record Call(Origin origin, String id, String tool, Effect effect, String text, List<String> files)
            implements Entry {
        /**
         * A call whose effect, text and files are read from {@code arguments}, by the names that agents commonly give
         * to tools and their arguments.
         */
        public static Call of(Origin origin, String id, String tool, Map<?, ?> arguments) {
            return Arguments.call(origin, id, tool, arguments);
        }
    }

    /** What a tool does. */
    enum Effect {
        /** Runs a shell command. */
        RUNS,
        /** Changes its files. */
        EDITS,
        /** Anything else. */
        OTHER
    }

    /** The result of the {@link Call} with this id. */
    record Result(Origin origin, String id, String text, boolean failed) implements Entry {
        /**
         * The result of a shell command whose exit code is known. Any code but 0 is a failure, whose text begins with
         * the line {@code Exit code N}. Searches of past commands take the code from there.
         *
         * @since 1.1
         */
        public static Result ofCommand(Origin origin, String id, String output, int exitCode) {
            return new Result(
                    origin, id, exitCode == 0 ? output : "Exit code " + exitCode + "\n" + output, exitCode != 0);
        }
    }

    /**
     * The tokens of the reply with this id. It may be repeated, also in other sessions, and counts once.
     *
     * @param input those of the request that were neither read from the prompt cache nor written to it
     * @param longCacheWrite the part of {@code cacheWrite} that is kept for an hour, at a higher price. Since 1.1
     */
    record Usage(
            Origin origin, String id, long input, long output, long cacheRead, long cacheWrite, long longCacheWrite)
            implements Entry {
        /** A usage that writes nothing to the long-lived cache. */
        public Usage(Origin origin, String id, long input, long output, long cacheRead, long cacheWrite) {
            this(origin, id, input, output, cacheRead, cacheWrite, 0);
        }

        /**
         * The size of the request.
         *
         * @since 1.1
         */
        public long sent() {
            return input + cacheRead + cacheWrite;
        }
    }
}
