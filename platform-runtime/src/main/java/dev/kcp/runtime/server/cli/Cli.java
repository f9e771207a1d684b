package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.CommandHelp;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Typos;
import dev.kcp.runtime.plugin.Agents;
import dev.kcp.runtime.plugin.Declarations;
import dev.kcp.runtime.plugin.InactivePlugins;
import dev.kcp.runtime.plugin.PluginHost;
import dev.kcp.runtime.plugin.ToolRegistry;
import dev.kcp.runtime.plugin.tool.BoundTool;
import dev.kcp.runtime.plugin.tool.ToolException;
import dev.kcp.runtime.server.maintenance.Maintenance;
import dev.kcp.runtime.server.status.ConfigCheck;
import dev.kcp.runtime.server.terminal.Terminal;
import dev.kcp.runtime.store.secret.Secrets;
import dev.kcp.runtime.store.visibility.Visibilities;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The command line. Most commands run in the daemon; those that manage it or the install run in a process of their own. */
public final class Cli {
    /** The hidden command behind {@code kcp daemon status}. */
    public static final String STATUS = "daemon-status";

    private static final int BAD_INPUT = 2;

    /** The commands that say what is wrong with the config themselves. */
    private static final Set<String> CHECK_CONFIG = Set.of("config", "doctor");

    private static final Set<String> NEED_DECLARATIONS = Set.of("install", "--init", "uninstall", "restore");

    private final App app;
    private final Maintenance maintenance;
    private final ConfigCheck configCheck;
    private final PluginHost host;
    private final ToolRegistry tools;
    private final Agents agents;
    private final Visibilities visibilities;
    private final Map<String, Function<Console, Object>> daemonCommands = new LinkedHashMap<>();

    /** The command line of a daemon, which has the plugins' tools and the commands that are {@linkplain #add added}. */
    public Cli(
            App app,
            Maintenance maintenance,
            ConfigCheck configCheck,
            PluginHost host,
            ToolRegistry tools,
            Agents agents,
            Visibilities visibilities) {
        this.app = app;
        this.maintenance = maintenance;
        this.configCheck = configCheck;
        this.host = host;
        this.tools = tools;
        this.agents = agents;
        this.visibilities = visibilities;
    }

    /** Adds a picocli command, which is made anew for each call. */
    public Cli add(String name, Function<Console, Object> command) {
        daemonCommands.put(name, command);
        return this;
    }

    /** Runs a command that a thin client sent. */
    public int run(Console client, List<String> given) throws IOException {
        Caller caller = agents.callerOf(client.caller());
        // An agent's shell may be a pseudo-terminal, but a model reads it.
        Console console = caller.isAgent() ? client.asPipe() : client;
        List<String> words = !given.isEmpty() && given.getFirst().equals("help") && !tools.hasCommand("help")
                ? Stream.concat(given.stream().skip(1), Stream.of("--help")).toList()
                : given;
        maintenance.refresh();
        String first = words.isEmpty() ? "" : words.getFirst();
        if (!CHECK_CONFIG.contains(first)) {
            for (String mistake : configCheck.mistakes()) {
                console.note(mistake);
            }
        }
        // These are here for the help and for completion; the launcher never sends them to the daemon.
        Map<String, Supplier<Object>> commands = localCommands(app, console, () -> false, host::declarations);
        daemonCommands.forEach((name, command) -> commands.put(name, () -> command.apply(console)));
        if (!commands.containsKey(first) || first.equals("completion")) {
            tools.all().forEach(bound -> StreamingCommand.addTo(commands, bound.tool(), console));
        }
        CommandLine root = root(app, commands, first);
        var entries = new ArrayList<>(OwnHelp.ALL);
        ToolNames names = ToolNames.NONE;
        if (!commands.containsKey(first) || first.equals("completion")) {
            names = ToolNames.of(tools.all().stream().map(BoundTool::tool).toList());
            ToolCommands.addTo(root, tools.all(), commands.keySet(), agents, names, console);
            host.current().running().forEach(plugin -> entries.addAll(plugin.help()));
        }
        if (first.matches("[a-z][a-z0-9-]*") && !root.getSubcommands().containsKey(first)) {
            Optional<String> advice = new AbsentCommands(app, host.current().jars()).advice(first);
            if (advice.isPresent()) {
                console.note(advice.get());
                return BAD_INPUT;
            }
        }
        takeOptionsAsWords(root);
        HelpPage help = helpPage(entries, names, console);
        return visibilities.of(caller).during(() -> execute(root, help, console, words));
    }

    private static HelpPage helpPage(List<CommandHelp> entries, ToolNames names, Console console) {
        return new HelpPage(entries, names, Terminal.of(console.caller()).orElse(Terminal.PLAIN));
    }

    /** A question may quote a flag, and no query is a syntax error. The same holds for a command that takes only words. */
    private static void takeOptionsAsWords(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        boolean onlyWords = spec.userObject() instanceof ToolCommands tool && tool.takesOnlyWords();
        spec.parser()
                .unmatchedOptionsArePositionalParams(onlyWords || spec.name().equals("search"));
        command.getSubcommands().values().forEach(Cli::takeOptionsAsWords);
    }

    /** Runs a command in this process. {@code daemon} serves in the foreground, and says whether it could. */
    public static int locally(App app, Console console, Callable<Boolean> daemon, List<String> words)
            throws IOException {
        HelpPage help = helpPage(OwnHelp.ALL, ToolNames.NONE, console);
        if (words.isEmpty() || !NEED_DECLARATIONS.contains(words.getFirst())) {
            return execute(root(app, localCommands(app, console, daemon, List::of), ""), help, console, words);
        }
        var faults = new ArrayList<String>();
        try (var inactive = InactivePlugins.withoutDaemon(faults::add)) {
            List<Declarations> plugins = inactive.of(app, console.caller().home());
            for (String fault : faults) {
                console.note(Text.oneLine(Secrets.mask(fault), 400));
            }
            return execute(root(app, localCommands(app, console, daemon, () -> plugins), ""), help, console, words);
        }
    }

    private static Map<String, Supplier<Object>> localCommands(
            App app, Console console, Callable<Boolean> daemon, Supplier<List<Declarations>> plugins) {
        var commands = new LinkedHashMap<String, Supplier<Object>>();
        commands.put("install", () -> InstallCommand.of(app, plugins.get(), console));
        commands.put("uninstall", () -> new UninstallCommand(app, plugins.get(), console));
        commands.put("restore", () -> new RestoreCommand(app, plugins.get(), console));
        commands.put("daemon", () -> new DaemonCommand(app, console, daemon));
        return commands;
    }

    /** Reading a command's annotations takes milliseconds, so where one is named, only that one is built. */
    private static CommandLine root(App app, Map<String, Supplier<Object>> commands, String named) {
        CommandSpec spec = CommandSpec.create().name("kcp").version("kcp " + app.version());
        spec.usageMessage().description("Keeps a coding agent's context small and its memory long.");
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .scopeType(CommandLine.ScopeType.INHERIT)
                .description("Show this help.")
                .build());
        spec.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        var root = new CommandLine(spec);
        boolean all = !commands.containsKey(named) || named.equals("completion");
        commands.forEach((name, command) -> {
            if (all || name.equals(named)) {
                root.addSubcommand(name, command.get());
            }
        });
        return root;
    }

    private static int execute(CommandLine root, HelpPage help, Console console, List<String> words) {
        var out = new PrintWriter(console.out(), false, UTF_8);
        var err = new PrintWriter(console.err(), false, UTF_8);
        try {
            return root.setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                    .setExecutionStrategy(parsed -> helpOrRun(parsed, help, out))
                    .setParameterExceptionHandler(
                            (mistake, _) -> refuse(console, err, usageMistake(mistake), BAD_INPUT))
                    .setExecutionExceptionHandler((failure, _, _) -> switch (failure) {
                        case BadInputException _ ->
                            refuse(console, err, help.names().reword(String.valueOf(failure.getMessage())), BAD_INPUT);
                        case StorageException _, ToolException _ ->
                            refuse(
                                    console,
                                    err,
                                    help.names().reword(String.valueOf(failure.getMessage())) + "; run 'kcp doctor'",
                                    1);
                        default -> refuse(console, err, Text.cause(failure), 1);
                    })
                    .execute(words.isEmpty() ? new String[] {"--help"} : words.toArray(String[]::new));
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** A group has nothing to run, so alone it prints its help. */
    private static int helpOrRun(CommandLine.ParseResult parsed, HelpPage help, PrintWriter out) {
        List<CommandLine> named = parsed.asCommandLineList();
        CommandSpec last = named.getLast().getCommandSpec();
        List<String> unmatched = named.getLast().getUnmatchedArguments();
        if (!unmatched.isEmpty() && !last.subcommands().isEmpty()) {
            throw new CommandLine.UnmatchedArgumentException(named.getLast(), unmatched);
        }
        if (named.stream().anyMatch(CommandLine::isUsageHelpRequested)
                || (last.userObject() == null && !parsed.isVersionHelpRequested())) {
            out.print(help.of(last));
            return 0;
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static String usageMistake(CommandLine.ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        String help = "see '" + command.getCommandSpec().qualifiedName() + " --help'";
        if (mistake instanceof CommandLine.UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().getFirst();
            boolean option = word.startsWith("-");
            if (option && !command.getCommandSpec().positionalParameters().isEmpty()) {
                help = "put -- before words that begin with a dash, or " + help;
            }
            Set<String> known = option
                    ? command.getCommandSpec().optionsMap().keySet()
                    : command.getSubcommands().keySet();
            return (option ? "unknown option '" : known.isEmpty() ? "unexpected argument '" : "unknown command '")
                    + word + "'; "
                    + Typos.nearest(word, known)
                            .map(meant -> "did you mean '" + meant + "'?")
                            .orElse(help);
        }
        // picocli names Java's types, and counts arguments from 0.
        return String.valueOf(mistake.getMessage())
                        .replaceFirst("is not an? (int|long)$", "is not a whole number")
                        .replaceFirst(" at index [\\d.*]+", "")
                + "; " + help;
    }

    private static int refuse(Console console, PrintWriter err, String message, int status) {
        err.print(console.noted(Terminal.Style.BAD, Text.oneLine(message, 1_000)));
        return status;
    }
}
