package dev.kcp.plugins.outputfilter.policy;

import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.ShellLine;
import java.lang.ref.WeakReference;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** What the user's settings and the manifests say about an output. */
public final class Policy {
    /** What a success may take where the client would show only a preview. */
    private static final int LOG_ROOM = 8_000;

    private static final List<String> LEVELS = List.of("off", "safe", "max");

    public static final Setting<String> LEVEL =
            Setting.choice("filter.level", "safe", LEVELS, "How much is cut: off, safe or max");
    public static final Setting<List<String>> COMMANDS =
            Setting.table("filter.commands", LEVELS, "Levels for single commands, such as 'git log=off'");
    public static final Setting<List<String>> TOOLS =
            Setting.table("filter.tools", LEVELS, "Levels for single tools, such as 'Read=max' or 'mcp__db__*=off'");
    public static final Setting<Integer> MIN_CHARS = Setting.number(
            "filter.min_chars",
            1_000,
            0,
            1_000_000,
            "Output up to this size stays whole; up to twice this, only passing tests and repeats are left out");
    public static final Setting<Integer> MAX_CHARS = Setting.number(
            "filter.max_chars", 4_000, 500, 8_000, "The size above which a failure is cut; the other limits follow it");

    private final Config config;
    private final ManifestLibrary manifests;

    /** Each stage asks about the same call in turn, and looking a manifest up touches the disk. */
    private volatile WeakReference<FilterInput> last = new WeakReference<>(null);

    public Policy(Config config, ManifestLibrary manifests) {
        this.config = config;
        this.manifests = manifests;
    }

    /** The size up to which only passing tests and repeats are left out. */
    public static int shortOutput(Config config) {
        return 2 * config.get(MIN_CHARS);
    }

    @SuppressWarnings("ReferenceEquality") // An equal call may be a later one, after an edit of the config.
    public FilterInput inputOf(ToolOutput given) {
        ToolOutput output = asFailureIfItTellsOfOne(given);
        FilterInput known = last.get();
        FilterInput input = known != null && known.output().call() == output.call()
                ? new FilterInput(output, known.level(), known.sources(), known.match(), known.size(), known.isShort())
                : decide(output);
        last = new WeakReference<>(input);
        return input;
    }

    private FilterInput decide(ToolOutput output) {
        ShellLine line = ShellLine.parse(output.call().bashCommand().orElse(""));
        OutputSources sources = OutputSources.of(line);
        Level level = level(output.call(), line);
        int size = config.get(MAX_CHARS);
        return new FilterInput(
                output,
                level,
                sources,
                sources.manifest(
                        command -> manifests.find(command, output.session().folder())),
                level == Level.MAX ? size / 2 : size,
                output.original().length() <= shortOutput(config));
    }

    /** A command's level wins over its tool's. Where a line has several commands with one, the lowest counts. */
    public Level level(ToolCall call, ShellLine line) {
        String tool = call.tool().toLowerCase(Locale.ROOT);
        List<String> byCommand = config.get(COMMANDS);
        return line.commands().stream()
                .flatMap(command -> mostSpecific(byCommand, name -> names(name, command)).stream())
                .min(Comparator.naturalOrder())
                .or(() -> mostSpecific(config.get(TOOLS), name -> names(name, tool)))
                .orElseGet(() -> parse(config.get(LEVEL)));
    }

    private static Optional<Level> mostSpecific(List<String> entries, Predicate<String> applies) {
        return entries.stream()
                .filter(entry ->
                        applies.test(entry.substring(0, entry.lastIndexOf('=')).toLowerCase(Locale.ROOT)))
                .max(Comparator.comparingInt(entry -> entry.lastIndexOf('=')))
                .map(entry -> parse(entry.substring(entry.lastIndexOf('=') + 1)));
    }

    private static boolean names(String name, String tool) {
        return name.endsWith("*") ? tool.startsWith(name.substring(0, name.length() - 1)) : name.equals(tool);
    }

    /** By a manifest's key, or by its first words. */
    private static boolean names(String name, Command command) {
        String typed = command.program() + " " + String.join(" ", command.arguments()) + " ";
        return name.replace(' ', '-').equals(command.ownKey())
                || ShellLine.parse(name).commands().stream()
                        .anyMatch(wanted -> typed.toLowerCase(Locale.ROOT)
                                .startsWith(
                                        (wanted.program() + " " + String.join(" ", wanted.arguments())).strip() + " "));
    }

    private static Level parse(String level) {
        return Level.valueOf(level.toUpperCase(Locale.ROOT));
    }

    /** A command that prints the log of a failed CI run succeeds. Where that log must be cut, it is cut as the failure that it is. */
    private static ToolOutput asFailureIfItTellsOfOne(ToolOutput output) {
        return output.exitCode() == 0
                        && output.call().bashCommand().isPresent()
                        && output.original().length() > Math.max(output.baseline(), LOG_ROOM)
                        && output.original().contains("Z ##[error]Process completed with exit code")
                ? new ToolOutput(
                        output.session(),
                        output.call(),
                        output.text(),
                        output.original(),
                        1,
                        LOG_ROOM,
                        output.time(),
                        output.isPartial())
                : output;
    }
}
