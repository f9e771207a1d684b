package dev.kcp.api.tool;

import java.util.List;

/**
 * A command's place in {@code kcp --help}, with its examples. Return these from {@code Plugin.help()}.
 *
 * <pre>{@code
 * CommandHelp.of("team", Section.STORE, "Shares sessions with a team.", "kcp team status")
 * }</pre>
 *
 * @param command the words of a {@linkplain Tool#cli command}, or the first words of several, which are then a group
 * @param section where the main help lists it; not used for a command within a group
 * @param summary one sentence of up to 60 characters, for lists of commands
 * @param examples whole command lines, for its own help
 * @apiNote Experimental.
 * @since 1.1
 */
public record CommandHelp(String command, Section section, String summary, List<String> examples) {
    /** The tasks by which the main help is grouped, in its order. */
    public enum Section {
        /** The few commands that most people use daily. */
        EVERYDAY,
        /** Looking into past work. */
        RECALL,
        /** Storing and sharing more. */
        STORE,
        /** Seeing and tuning what kcp does. */
        INSPECT,
        /** Setting up and maintaining. */
        MAINTAIN,
        /** Extending kcp and connecting to it. */
        EXTEND,
        /** Anything else, and each command that has no {@code CommandHelp}. */
        OTHER
    }

    /** Keeps an unmodifiable copy of the examples. */
    public CommandHelp {
        examples = List.copyOf(examples);
    }

    /** The help of a command or a group, with any number of examples. */
    public static CommandHelp of(String command, Section section, String summary, String... examples) {
        return new CommandHelp(command, section, summary, List.of(examples));
    }
}
