package dev.kcp.api.install;

import dev.kcp.api.tool.Caller;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * One copy of kcp, and the user who installs, removes or examines it. Only kcp implements this.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public interface Installation {
    /** The user's folder and variables. */
    Caller caller();

    /** kcp's own folder, {@code $KCP_HOME}. */
    Path home();

    /** The installed launcher. Its path stays the same across upgrades. */
    Path launcher();

    /** The version of kcp. */
    String version();

    /** The shell line that installs this copy again, for a message that tells the user to. */
    String installCommand();

    /** The MCP tools that only read what kcp has stored, and so need no approval. */
    List<String> readOnlyTools();

    /**
     * The names of the {@linkplain dev.kcp.api.Plugin#variables variables} that the plugins read. A client that passes on
     * only named variables must pass these to {@code kcp mcp}, which may be what starts the daemon.
     */
    default List<String> variables() {
        return List.of();
    }

    /** Writes a script that starts the version in force, to a file below the home. */
    void writeLauncher(Path file) throws IOException;

    /** Whether the user gave this flag of an {@link Installer}, or else says yes to the question. kcp adds "[y/N]" to it. Without a terminal nothing is asked. */
    boolean agrees(Installer.Flag flag, String question);

    /** Tells the user one line, from a method that returns no report. */
    default void tell(String line) throws IOException {}

    /** What a command of the installed kcp prints. If it fails, as it does when its plugin is disabled, that is nothing. */
    String run(String... words) throws IOException;
}
