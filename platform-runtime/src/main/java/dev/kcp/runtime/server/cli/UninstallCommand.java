package dev.kcp.runtime.server.cli;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.install.Installer;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.plugin.Declarations;
import dev.kcp.runtime.server.install.AgentInstallers;
import dev.kcp.runtime.server.install.LocalInstallation;
import dev.kcp.runtime.server.install.ProgramUninstaller;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Takes kcp out of your agents and removes the program. The data stays.")
final class UninstallCommand implements Callable<Integer> {
    private final App app;
    private final List<Declarations> plugins;
    private final Console console;

    @Option(
            names = "--purge",
            description =
                    "Also delete the databases, the logs, the config, your plugins, and the files that plugins keep.")
    boolean purge;

    @Option(
            names = "--agent",
            paramLabel = "NAME",
            split = ",",
            description = "Only take kcp out of this agent, and keep the program; may be repeated.")
    List<String> agents = new ArrayList<>();

    UninstallCommand(App app, List<Declarations> plugins, Console console) {
        this.plugins = plugins;
        this.app = app;
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        var installation = new LocalInstallation(console.caller(), app, plugins, Set.of(), console.out());
        if (!agents.isEmpty()) {
            unregister(installation);
            return 0;
        }
        List<Path> left = new ProgramUninstaller(installation, plugins).uninstall(purge);
        String names =
                left.stream().map(file -> String.valueOf(file.getFileName())).collect(joining(", "));
        console.print("Uninstalled kcp. Sessions that are open now pass everything through."
                + (left.isEmpty()
                        ? ""
                        : "\nKept in " + console.caller().home().root()
                                + (purge ? ", as they are not kcp's to delete: " : ": ") + names));
        return 0;
    }

    private void unregister(LocalInstallation installation) throws IOException {
        if (purge) {
            throw new BadInputException(
                    "--purge deletes the data of all agents, so it does not go with --agent; leave one out");
        }
        for (Installer installer : new AgentInstallers(plugins, installation).toUninstall(agents)) {
            installer.uninstall(installation);
        }
        console.print(
                "kcp is no longer registered with " + String.join(", ", agents) + ". The program and the data stay.");
    }
}
