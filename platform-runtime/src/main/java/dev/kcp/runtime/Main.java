package dev.kcp.runtime;

import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.server.cli.Cli;
import dev.kcp.runtime.server.cli.Console;
import dev.kcp.runtime.server.daemon.Daemon;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;

/** The full runtime: the daemon, and the commands that must work without one. The thin clients have their own entry. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Invocation invocation = Invocation.current();
        // Plugins' libraries look for the user's files by this property.
        System.setProperty("user.home", invocation.userHome().toString());
        App app = App.current();
        var daemon = new Daemon(
                invocation.variable(Invocation.STARTER).isPresent()
                        ? Invocation.decode(System.in.readAllBytes())
                        : invocation,
                app);
        // A hook may be waiting for this start, and picocli would add a third to it.
        if (List.of(arguments).equals(List.of("daemon", "--detached"))) {
            daemon.run(true);
            System.exit(0);
        }
        var console = new Console(
                invocation,
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err));
        System.exit(Cli.locally(app, console, () -> daemon.run(false), List.of(arguments)));
    }
}
