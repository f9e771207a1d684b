package dev.kcp.runtime.server.cli;

import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.client.CommandClient;
import dev.kcp.runtime.client.DaemonLink;
import dev.kcp.runtime.client.DaemonLock;
import dev.kcp.runtime.client.DaemonStopper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Starts, stops or describes the daemon.",
            "Alone, runs it in the foreground. Every other command starts it when needed."
        })
record DaemonCommand(App app, Console console, Callable<Boolean> foreground) implements Callable<Integer> {
    /** As for {@code systemctl status}. */
    private static final int NOT_RUNNING = 3;

    @Override
    public Integer call() throws Exception {
        console.note("serving " + console.caller().home().root() + "; Ctrl-C stops it");
        if (!foreground.call()) {
            throw new BadInputException("a daemon is already running for this home; 'kcp daemon stop' ends it");
        }
        return 0;
    }

    @Command(description = "Starts the daemon in the background, unless it is running.")
    int start(@Mixin JsonOption json) throws IOException {
        var client = new CommandClient(new DaemonLink(console.caller(), app), console.err());
        return client.run(
                json.wanted ? List.of(Cli.STATUS, "--json") : List.of(Cli.STATUS), console.in(), console.out());
    }

    @Command(description = "Stops the daemon. Exits with 0 also when none is running.")
    int stop() throws IOException, InterruptedException {
        console.print(DaemonStopper.of(console.caller(), app).stop() ? "Stopped." : "Not running.");
        return 0;
    }

    @Command(description = "Describes the daemon and its jobs. Exits with 3 when none is running.")
    int status(@Mixin JsonOption json) throws IOException {
        if (new DaemonLock(console.caller().home()).isHeld()) {
            return start(json);
        }
        console.print(json.wanted, Map.of("running", false), "Not running.");
        return NOT_RUNNING;
    }
}
