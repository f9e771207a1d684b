package dev.kcp.runtime.server.cli;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.client.CommandClient;
import dev.kcp.runtime.client.DaemonLink;
import dev.kcp.runtime.client.DaemonStopper;
import dev.kcp.runtime.plugin.Declarations;
import dev.kcp.runtime.store.backup.Restore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Puts a backup in place of what kcp has stored. The present databases are set aside.")
final class RestoreCommand implements Callable<Integer> {
    private final App app;
    private final List<Declarations> plugins;
    private final Console console;

    @Parameters(paramLabel = "FILE", description = "A file that 'kcp backup' wrote.")
    String name = "";

    @Mixin
    final JsonOption json = new JsonOption();

    RestoreCommand(App app, List<Declarations> plugins, Console console) {
        this.plugins = plugins;
        this.app = app;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path file = console.caller().folder().resolve(name).normalize();
        if (!Files.isRegularFile(file)) {
            throw new BadInputException("there is no file " + file + "; name one that 'kcp backup' wrote");
        }
        DaemonStopper daemon = DaemonStopper.of(console.caller(), app);
        Restore.Result result = new Restore(
                        console.caller().home(),
                        Declarations.files(plugins, OwnedFile.Role.SETTINGS),
                        step -> daemon.whileStopped(step::run))
                .from(file);
        // Any command waits until what was forgotten since the backup is gone again.
        int status = new CommandClient(new DaemonLink(console.caller(), app), console.err())
                .run(List.of(Cli.STATUS), console.in(), OutputStream.nullOutputStream());
        console.print(
                json.wanted,
                result,
                "Restored " + file + ". Search catches up in the background."
                        + listed("Set aside, for you to delete", result.setAside())
                        + listed("Added", result.settings()));
        return status;
    }

    private static String listed(String what, List<Path> files) {
        return files.stream().map(file -> "\n" + what + ": " + file).collect(joining());
    }
}
