package dev.kcp.runtime.server.cli;

import dev.kcp.api.config.Setting;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.View;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.base.config.ConfigFile;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.plugin.GuardedStage;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.plugin.RunningPlugin;
import dev.kcp.runtime.server.author.PluginFolder;
import dev.kcp.runtime.server.author.Scaffold;
import dev.kcp.runtime.server.maintenance.Maintenance;
import dev.kcp.runtime.server.status.ConfigCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Lists, installs and switches plugins, and begins a new one.")
public record PluginsCommand(
        App app,
        Home home,
        ConfigFile config,
        PluginHost host,
        Maintenance maintenance,
        ConfigCheck configCheck,
        PluginFolder jars,
        Console console)
        implements Callable<Integer> {
    /** One jar. {@code reason} says why it is not running, or what faults it has had. */
    record Listed(
            String id,
            String version,
            String state,
            String reason,
            boolean bundled,
            Path path,
            String description,
            List<String> stages,
            List<String> tools,
            List<String> commands,
            List<String> jobs,
            List<String> services,
            List<String> settings) {
        static Listed of(Plugins.Jar jar) {
            Optional<RunningPlugin> running = Optional.ofNullable(jar.running());
            Function<Function<RunningPlugin, Stream<String>>, List<String>> names =
                    part -> running.stream().flatMap(part).distinct().toList();
            return new Listed(
                    jar.id(),
                    jar.version(),
                    jar.state().name().toLowerCase(Locale.ROOT),
                    running.map(RunningPlugin::faultSummary)
                            .filter(faults -> !faults.isEmpty())
                            .orElse(jar.reason()),
                    jar.bundled(),
                    jar.path(),
                    jar.description(),
                    names.apply(plugin -> plugin.stages().stream().map(GuardedStage::name)),
                    names.apply(plugin -> plugin.tools().stream().flatMap(bound -> bound.tool().mcpName().stream())),
                    names.apply(plugin -> plugin.tools().stream().flatMap(bound -> bound.tool().command().stream())),
                    names.apply(plugin ->
                            plugin.jobs().stream().map(thread -> thread.job().name())),
                    names.apply(plugin -> plugin.services().names().stream()),
                    names.apply(plugin -> plugin.settings().stream().map(Setting::key)));
        }

        String describe() {
            return Console.table(Stream.of(
                            List.of("id", id),
                            List.of("version", version),
                            List.of("about", description),
                            List.of("state", state),
                            List.of("reason", reason),
                            List.of("jar", path + (bundled ? " (bundled)" : "")),
                            row("stages", stages),
                            row("MCP tools", tools),
                            row("commands", commands),
                            row("jobs", jobs),
                            row("services", services),
                            row("settings", settings))
                    .filter(row -> !row.getLast().isEmpty())
                    .toList());
        }

        private static List<String> row(String label, List<String> names) {
            return List.of(label, String.join(", ", names));
        }
    }

    @Override
    public Integer call() throws IOException {
        return list(new JsonOption());
    }

    @Command(description = "Lists every plugin jar, and why one is not running.")
    int list(@Mixin JsonOption json) throws IOException {
        List<Listed> all = host.current().jars().stream().map(Listed::of).toList();
        List<List<String>> rows = all.stream()
                .map(jar -> List.of(
                        jar.id(),
                        jar.version(),
                        jar.bundled() ? "bundled" : String.valueOf(jar.path().getFileName()),
                        jar.state() + (jar.reason().isEmpty() ? "" : ": " + jar.reason())))
                .toList();
        console.print(
                json.wanted,
                all,
                Console.table(Stream.concat(Stream.of(List.of("ID", "VERSION", "FROM", "STATE")), rows.stream())
                        .toList()),
                new View.Table(
                        List.of(
                                new View.Column("ID", View.Kind.ID),
                                new View.Column("VERSION", View.Kind.DETAIL),
                                new View.Column("FROM", View.Kind.TEXT),
                                new View.Column("STATE", View.Kind.PROSE)),
                        rows));
        return 0;
    }

    @Command(description = "Shows what a plugin contributes.")
    int info(@Parameters(paramLabel = "ID") String id, @Mixin JsonOption json) throws IOException {
        Listed jar = Listed.of(find(id));
        console.print(json.wanted, jar, jar.describe());
        return 0;
    }

    @Command(description = "Switches a plugin on.")
    int enable(@Parameters(paramLabel = "ID") String id) throws IOException {
        boolean wasListed =
                config.get(RuntimeSettings.DISABLED_PLUGINS).stream().anyMatch(id::equalsIgnoreCase);
        setDisabled(wasListed ? id : find(id).id(), false);
        Optional<Plugins.Jar> failed =
                jars(id).filter(jar -> jar.state() == Plugins.State.FAILED).findFirst();
        if (failed.isPresent()) {
            console.note(id + " is enabled, but " + failed.get().reason());
            return 1;
        }
        console.print("Enabled " + id + ".");
        return 0;
    }

    @Command(description = "Switches a plugin off. Its data stays.")
    int disable(@Parameters(paramLabel = "ID") String id) throws IOException {
        setDisabled(find(id).id(), true);
        console.print("Disabled " + id + ".");
        return 0;
    }

    @Command(name = "new", description = "Writes a Maven project for a plugin, with a stage and its tests.")
    int create(@Parameters(paramLabel = "NAME", description = "The plugin's id, and the new folder.") String name)
            throws IOException {
        if (jars(name).anyMatch(Plugins.Jar::bundled)) {
            throw new BadInputException(
                    "'" + name + "' is the id of a bundled plugin, which yours would replace; choose another name");
        }
        Path folder = new Scaffold(name).write(app, console.caller().folder());
        console.print("Wrote " + folder + ". With Maven on JDK "
                + Runtime.version().feature() + ":\n  cd " + name + "\n  mvn package\n  kcp plugins install target/"
                + name + ".jar");
        return 0;
    }

    @Command(
            description =
                    "Checks a jar or a pf4j zip and starts it, in place of any with its id. A plugin runs with your rights.")
    int install(@Parameters(paramLabel = "JAR") String file, @Mixin JsonOption json) throws IOException {
        Plugins.Jar jar = jars.install(console.caller().folder().resolve(file));
        String state = jar.state() == Plugins.State.DISABLED
                ? "is disabled; " + jar.reason()
                : "is running" + (jars(jar.id()).anyMatch(Plugins.Jar::bundled) ? " in place of the bundled one" : "")
                        + (jar.reason().isEmpty() ? "." : ", but " + jar.reason() + ".");
        String rights = "A plugin runs with your rights, without a sandbox: install only jars that you trust.";
        console.print(
                json.wanted, Listed.of(jar), "Installed " + jar.path() + ". " + jar.id() + " " + state + "\n" + rights);
        if (json.wanted) {
            console.note(rights);
        }
        return 0;
    }

    @Command(description = "Deletes a plugin's jar. Its data stays.")
    int remove(@Parameters(paramLabel = "ID") String id) throws IOException {
        String found = find(id).id();
        if (jars(found).allMatch(Plugins.Jar::bundled)) {
            throw new BadInputException(
                    found + " is bundled, and cannot be removed; to switch it off: kcp plugins disable " + found);
        }
        List<String> known = configCheck.mistakes();
        jars.remove(found);
        boolean bundledRuns = jars(found).anyMatch(jar -> jar.state() == Plugins.State.RUNNING);
        console.print("Removed " + found + "." + (bundledRuns ? " The bundled one runs in its place." : ""));
        for (String mistake : configCheck.mistakes()) {
            if (!known.contains(mistake)) {
                console.note(mistake + "; delete that entry, unless the plugin is to come back");
            }
        }
        return 0;
    }

    @Command(description = "Stops a plugin and starts it again. Without an id, all of yours and any that failed.")
    int reload(@Parameters(paramLabel = "ID", arity = "0..1") @Nullable String id) throws IOException {
        Stream<Plugins.Jar> chosen = id == null
                ? host.current().jars().stream().filter(jar -> !jar.bundled() || jar.state() == Plugins.State.FAILED)
                : jars(find(id).id());
        List<Plugins.Jar> reloaded = jars.reload(chosen.toList());
        if (reloaded.isEmpty()) {
            console.print("There is no plugin of yours to reload in " + home.plugins() + ".");
        }
        int status = 0;
        for (Plugins.Jar jar : reloaded) {
            switch (jar.state()) {
                case RUNNING -> console.print("Reloaded " + jar.id() + ".");
                case DISABLED -> console.print(jar.id() + " is disabled; " + jar.reason());
                case STARTING -> console.print(jar.id() + " is still starting.");
                case REPLACED -> {}
                case FAILED -> {
                    console.note(jar.id() + " does not run: " + jar.reason());
                    status = 1;
                }
            }
        }
        return status;
    }

    private void setDisabled(String id, boolean disabled) throws IOException {
        List<String> before = config.get(RuntimeSettings.DISABLED_PLUGINS);
        List<String> after = Stream.concat(
                        before.stream().filter(other -> !other.equalsIgnoreCase(id)),
                        disabled ? Stream.of(id) : Stream.empty())
                .toList();
        if (!after.equals(before)) {
            config.set(RuntimeSettings.DISABLED_PLUGINS, after);
        }
        maintenance.refresh();
    }

    private Stream<Plugins.Jar> jars(String id) {
        return host.current().jars().stream().filter(jar -> jar.id().equalsIgnoreCase(id));
    }

    private Plugins.Jar find(String id) {
        return jars(id).findFirst()
                .orElseThrow(() -> new BadInputException(host.current()
                        .findTypo(id)
                        .orElse("there is no plugin '" + id + "'; 'kcp plugins list' shows them")));
    }
}
