package dev.kcp.plugins.syntaxhints;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/** The plugin in a fake context, with a home and a project on the disk, and one agent's calls to it. */
final class Workspace implements AutoCloseable {
    static final String HELP = """
        Usage: ship [OPTION]... PARCEL
        Sends parcels to a depot.

          -d, --depot=NAME   where they go
          -q, --quiet        print only errors
        """;

    /** A script's body that prints {@link #HELP}. */
    static final String PRINT_HELP = "cat <<END\n" + HELP + "END\n";

    final Path home;
    final Path project;
    final FakeContext kcp;
    Session session;

    Workspace(Path root) throws IOException {
        home = Files.createDirectory(root.resolve("home"));
        project = Files.createDirectory(root.resolve("project"));
        session = new Session("s", null, project, null);
        kcp = new FakeContext(home).start(new SyntaxHintsPlugin());
    }

    /** The context that is added before a command runs; empty for none. */
    String before(String command) {
        return raise(events().before(Events.bash(command)));
    }

    /** The context that is added after a command has ended. The jobs that it woke have run. */
    String after(String command, int exitCode, String output) {
        return raise(events().after(Events.bash(command), output, exitCode));
    }

    String start(String source) {
        return raise(events().start(source));
    }

    Reply call(String tool, Record arguments) {
        return kcp.call(tool, arguments, new Caller(session, Map.of("PATH", "/usr/bin:/bin")));
    }

    String refusal(String tool, Record arguments) {
        return assertThatThrownBy(() -> call(tool, arguments))
                .isInstanceOf(BadInputException.class)
                .actual()
                .getMessage();
    }

    static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    static void script(Path file, String body) throws IOException {
        Files.setPosixFilePermissions(write(file, "#!/bin/sh\n" + body), PosixFilePermissions.fromString("rwx------"));
    }

    @Override
    public void close() {
        kcp.close();
    }

    private Events events() {
        return kcp.events().in(session);
    }

    private String raise(HookEvent event) {
        String context = String.join("\n", kcp.raise(event));
        kcp.runJobs();
        return context;
    }
}
