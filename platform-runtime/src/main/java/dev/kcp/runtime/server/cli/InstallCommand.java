package dev.kcp.runtime.server.cli;

import dev.kcp.api.install.Client;
import dev.kcp.api.install.Installer;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.client.DaemonLink;
import dev.kcp.runtime.plugin.Declarations;
import dev.kcp.runtime.server.install.AgentInstallers;
import dev.kcp.runtime.server.install.LocalInstallation;
import dev.kcp.runtime.server.install.Previews;
import dev.kcp.runtime.server.install.ProgramInstaller;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(aliases = "--init", description = "Copies kcp to its home and registers it with your agents.")
final class InstallCommand implements Callable<Integer> {
    private final App app;
    private final List<Declarations> plugins;
    private final Console console;
    private final List<OptionSpec> flags = new ArrayList<>();

    @Option(names = "--no-preview", description = "End without replaying and reading your past sessions.")
    boolean noPreview;

    @Option(
            names = "--agent",
            paramLabel = "NAME",
            split = ",",
            description =
                    "Register with this agent in place of the default one; may be repeated. Those that are registered stay so.")
    List<String> agents = new ArrayList<>();

    private InstallCommand(App app, List<Declarations> plugins, Console console) {
        this.app = app;
        this.plugins = plugins;
        this.console = console;
    }

    /** The command, with the switches of the plugins' installers. */
    static CommandSpec of(App app, List<Declarations> plugins, Console console) {
        var command = new InstallCommand(app, plugins, console);
        CommandSpec spec = CommandSpec.forAnnotatedObject(command);
        for (Installer installer : Declarations.installers(plugins)) {
            for (Installer.Flag flag : installer.flags()) {
                if (flag.name().matches("--(?!help$)[a-z][a-z-]*") && spec.findOption(flag.name()) == null) {
                    command.flags.add(OptionSpec.builder(flag.name())
                            .type(boolean.class)
                            .description(flag.description().replace("%", "%%"))
                            .build());
                    spec.addOption(command.flags.getLast());
                }
            }
        }
        return spec;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Invocation caller = console.caller();
        var installation = new LocalInstallation(
                caller,
                app,
                plugins,
                flags.stream()
                        .filter(flag -> Objects.equals(flag.getValue(), true))
                        .map(OptionSpec::longestName)
                        .collect(Collectors.toSet()),
                console.out());
        var all = new AgentInstallers(plugins, installation);
        List<Installer> installers = all.toInstall(agents);
        try (var steps = StepDisplay.live(console)) {
            Optional<DaemonLink> daemon = new ProgramInstaller(installation, plugins, installers, steps).install();
            var summary = new InstallSummary(console);
            summary.add(new Installer.Report(
                    List.of("Installed kcp " + app.version() + " in "
                            + caller.home().root() + "."),
                    List.of()));
            for (Installer installer : installers) {
                summary.add(installer.report(installation));
            }
            for (Client found : all.foundBeside(installers)) {
                summary.add(new Installer.Report(
                        List.of("Found " + found.title() + " too, and left it as it is."),
                        List.of(new Installer.NextStep(
                                "kcp install --agent " + found.agent(), "the same memory in " + found.title()))));
            }
            if (daemon.isPresent() && !noPreview) {
                preview(new Previews(installation, installers, daemon.get(), steps), summary);
            }
            summary.end();
        }
        return 0;
    }

    /** The install is complete by now, so Ctrl-C only skips the previews, and the exit code is 0. */
    private static void preview(Previews previews, InstallSummary summary) {
        Thread onSignal = Thread.ofPlatform().unstarted(() -> {
            previews.steps()
                    .warn("skipped the preview; kcp is installed, and 'kcp replay' shows what it would have saved");
            summary.end();
            Runtime.getRuntime().halt(0);
        });
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            previews.show(summary::add);
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(onSignal);
            } catch (IllegalStateException _) {
                // The hook is running, and ends the process.
            }
        }
    }
}
