package dev.kcp.runtime.server.cli;

import dev.kcp.api.install.Installer;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Invocation;
import dev.kcp.runtime.plugin.Declarations;
import dev.kcp.runtime.server.install.LocalInstallation;
import dev.kcp.runtime.server.install.ProgramInstaller;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

@Command(aliases = "--init", description = "Copies kcp to its home and registers it with your agents.")
final class InstallCommand implements Callable<Integer> {
    private final App app;
    private final List<Declarations> plugins;
    private final Console console;
    private final List<OptionSpec> flags = new ArrayList<>();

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
                flags.stream()
                        .filter(flag -> Objects.equals(flag.getValue(), true))
                        .map(OptionSpec::longestName)
                        .collect(Collectors.toSet()));
        if (!new ProgramInstaller(installation, plugins).install()) {
            console.note("the daemon is still at work on a call, and hands over to this version after it;"
                    + " 'kcp daemon stop' ends it now");
        }
        var lines = new ArrayList<>(List.of(
                "Installed kcp " + app.version() + " in " + caller.home().root() + "."));
        List<Installer.NextStep> steps = firstSteps(caller);
        for (Installer installer : Declarations.installers(plugins)) {
            Installer.Report report = installer.report(installation);
            lines.addAll(report.lines());
            steps.addAll(report.nextSteps());
        }
        console.print(String.join("\n", lines) + "\n\nTry next:\n"
                + Console.table(steps.stream()
                        .map(step -> List.of("  " + step.command(), "# " + step.purpose()))
                        .toList()));
        return 0;
    }

    private static List<Installer.NextStep> firstSteps(Invocation caller) {
        String bin = caller.home().launcher().resolveSibling("").toString();
        var steps = new ArrayList<Installer.NextStep>();
        if (!List.of(caller.variable("PATH").orElse("").split(":", -1)).contains(bin)) {
            steps.add(new Installer.NextStep(
                    "export PATH=" + Text.shellWord(bin) + ":\"$PATH\"", "also in your shell's profile"));
        }
        steps.add(
                new Installer.NextStep("seq 5000 | kcp filter --command ./build.sh", "what the model would be shown"));
        steps.add(new Installer.NextStep("kcp search WORDS", "all past sessions, once they have been read"));
        steps.add(new Installer.NextStep("kcp doctor", "proves that the hooks work"));
        return steps;
    }
}
