package dev.kcp.api.install;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A plugin's part in {@code kcp install}, {@code kcp uninstall} and {@code kcp doctor}. The first two run without a daemon.
 * Any method may refuse with a {@link dev.kcp.api.tool.BadInputException}, and has a minute, but for {@link #report}, which
 * may wait for the user.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public interface Installer {
    /**
     * A switch of {@code kcp install}.
     *
     * @param name with its two dashes
     */
    record Flag(String name, String description) {}

    /**
     * A command that install suggests at its end.
     *
     * @param purpose a few words on what it does
     */
    record NextStep(String command, String purpose) {}

    /** What install prints for this plugin. */
    record Report(List<String> lines, List<NextStep> nextSteps) {
        /** A report without lines or next steps. */
        public static final Report NONE = new Report(List.of(), List.of());
    }

    /**
     * The client that it registers kcp with. Its other methods are then called only if that client is named, registered, or
     * the default. An installer without one always takes part. This must not refuse a file that it cannot understand.
     */
    default Optional<Client> client(Installation installation) throws IOException {
        return Optional.empty();
    }

    /** The switches that it adds to {@code kcp install}. */
    default List<Flag> flags() {
        return List.of();
    }

    /** Refuses an install that could not succeed, before anything is changed. */
    default void check(Installation installation) throws IOException {}

    /** Registers kcp, whose files are in place by now. Doing so again must change nothing. */
    default void install(Installation installation) throws IOException {}

    /** Says what was done, and makes any offers. The installed kcp runs by now. */
    default Report report(Installation installation) throws IOException {
        return Report.NONE;
    }

    /** The transcripts of the user's past sessions with this plugin's agent, the newest first. Install replays some. */
    default List<Path> transcripts(Installation installation) throws IOException {
        return List.of();
    }

    /** Shows first results from the user's own data, after all reports. The user may skip it, and a failure is only a warning. */
    default Report preview(Installation installation, Preview kcp) throws IOException {
        return Report.NONE;
    }

    /** Undoes {@link #install} outside the home. kcp then deletes the plugin's {@linkplain dev.kcp.api.file.OwnedFile files}. */
    default void uninstall(Installation installation) throws IOException {}

    /** Checks that what {@link #install} did still holds. */
    default List<Finding> examine(Installation installation) throws IOException {
        return List.of();
    }
}
