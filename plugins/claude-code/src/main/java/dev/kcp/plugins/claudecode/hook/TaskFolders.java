package dev.kcp.plugins.claudecode.hook;

import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where the client keeps the output of running commands: {@code TMP/claude-UID/PROJECT/SESSION/tasks}. It does not document
 * this, and no payload names the file.
 */
public final class TaskFolders {
    private static final Pattern ID = Pattern.compile("[\\w-]+");

    private TaskFolders() {}

    /** The folders that it may be. After {@code /clear} the client keeps that of the session with which it was started. */
    public static Set<Path> of(Session session, Caller client) {
        var folders = new LinkedHashSet<Path>();
        client.variable("CLAUDE_CODE_CHILD_NOTES_DIR")
                .ifPresent(notes -> folders.add(Path.of(notes).resolveSibling("tasks")));
        Path project = Optional.ofNullable(session.transcript())
                .map(Path::getParent)
                .map(Path::getFileName)
                .orElse(null);
        if (project == null) {
            return folders;
        }
        try {
            String own = "claude-" + Files.getAttribute(client.userHome(), "unix:uid");
            Stream.concat(
                            Stream.of("CLAUDE_CODE_TMPDIR", "TMPDIR").flatMap(name -> client.variable(name).stream()),
                            Stream.of("/tmp"))
                    .forEach(temporary -> Stream.concat(
                                    client.variable("CLAUDE_CODE_SESSION_ID").stream(), Stream.of(session.id()))
                            .filter(ID.asMatchPredicate())
                            .forEach(id -> folders.add(Path.of(temporary, own)
                                    .resolve(project)
                                    .resolve(id)
                                    .resolve("tasks"))));
        } catch (IOException _) {
            // Without a home there is no telling whose folder to look in.
        }
        return folders;
    }
}
