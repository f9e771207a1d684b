package dev.kcp.runtime.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.runtime.base.App;
import dev.kcp.runtime.base.Typos;
import dev.kcp.runtime.plugin.tool.ToolException;
import dev.kcp.runtime.server.Platform;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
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

    private Cli() {}

    /** Runs a command that a thin client sent. */
    public static int inDaemon(Platform platform, Console console, List<String> words) throws IOException {
        platform.refresh();
        String first = words.isEmpty() ? "" : words.getFirst();
        if (!CHECK_CONFIG.contains(first)) {
            for (String mistake : platform.configMistakes()) {
                console.note(mistake);
            }
        }
        // These are here for the help and for completion; the launcher never sends them to the daemon.
        Map<String, Supplier<Object>> commands = localCommands(platform.app(), console, () -> false);
        commands.put("doctor", () -> new DoctorCommand(platform, console));
        commands.put("show", () -> new ShowCommand(platform.show(), console));
        commands.put("search", () -> new SearchCommand(platform, console));
        commands.put("forget", () -> new ForgetCommand(platform, console));
        commands.put("backup", () -> new BackupCommand(platform, console));
        commands.put("relink", () -> new RelinkCommand(platform, console));
        commands.put("filter", () -> new FilterCommand(platform, console));
        commands.put("stats", () -> new StatsCommand(platform, console));
        commands.put("replay", () -> new ReplayCommand(platform, console));
        commands.put("plugins", () -> new PluginsCommand(platform, console));
        commands.put("pipeline", () -> new PipelineCommand(platform, console));
        commands.put("config", () -> new ConfigCommand(platform, console));
        commands.put("completion", () -> new CompletionCommand(console));
        commands.put("hook", () -> new HookCommand(platform, console));
        commands.put("mcp", McpCommand::new);
        commands.put(STATUS, () -> new DaemonStatusCommand(platform, console));
        CommandLine root = root(platform.app(), commands, first);
        if (!commands.containsKey(first) || first.equals("completion")) {
            ToolCommands.addTo(root, platform.tools(), commands.keySet(), console);
        }
        takeOptionsAsWords(root);
        return platform.visibilities()
                .of(new Caller(console.caller().session(), console.caller().environment()))
                .during(() -> execute(root, console, words));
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
    public static int locally(App app, Console console, Callable<Boolean> daemon, List<String> words) {
        return execute(root(app, localCommands(app, console, daemon), ""), console, words);
    }

    private static Map<String, Supplier<Object>> localCommands(App app, Console console, Callable<Boolean> daemon) {
        var commands = new LinkedHashMap<String, Supplier<Object>>();
        commands.put("install", () -> new InstallCommand(app, console));
        commands.put("uninstall", () -> new UninstallCommand(app, console));
        commands.put("restore", () -> new RestoreCommand(app, console));
        commands.put("daemon", () -> new DaemonCommand(app, console, daemon));
        return commands;
    }

    /** Reading a command's annotations takes milliseconds, so where one is named, only that one is built. */
    private static CommandLine root(App app, Map<String, Supplier<Object>> commands, String named) {
        CommandSpec spec = CommandSpec.create().name("kcp").version("kcp " + app.version());
        spec.usageMessage().description("Keeps Claude Code's context small and its memory long.");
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

    private static int execute(CommandLine root, Console console, List<String> words) {
        var out = new PrintWriter(console.out(), false, UTF_8);
        var err = new PrintWriter(console.err(), false, UTF_8);
        try {
            return root.setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                    .setParameterExceptionHandler((mistake, _) -> refuse(err, usageMistake(mistake), BAD_INPUT))
                    .setExecutionExceptionHandler((failure, _, _) -> switch (failure) {
                        case BadInputException _ -> refuse(err, String.valueOf(failure.getMessage()), BAD_INPUT);
                        case StorageException _, ToolException _ ->
                            refuse(err, failure.getMessage() + "; run 'kcp doctor'", 1);
                        default -> refuse(err, Text.cause(failure), 1);
                    })
                    .execute(words.isEmpty() ? new String[] {"--help"} : words.toArray(String[]::new));
        } finally {
            out.flush();
            err.flush();
        }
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
        return mistake.getMessage() + "; " + help;
    }

    private static int refuse(PrintWriter err, String message, int status) {
        err.print("kcp: " + Text.oneLine(message, 1_000) + "\n");
        return status;
    }
}
