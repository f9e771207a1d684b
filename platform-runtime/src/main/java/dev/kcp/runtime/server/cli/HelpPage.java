package dev.kcp.runtime.server.cli;

import dev.kcp.api.tool.CommandHelp;
import dev.kcp.runtime.server.terminal.Lines;
import dev.kcp.runtime.server.terminal.Terminal;
import dev.kcp.runtime.server.terminal.Terminal.Style;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * Writes the help of a command, of a group, or of kcp as a whole.
 *
 * @param entries those of the runtime and the plugins; of two for one command, the first counts
 */
record HelpPage(List<CommandHelp> entries, ToolNames names, Terminal terminal) {
    /** Longer lines are hard to read, however wide the terminal. */
    private static final int MAX_COLUMNS = 100;

    /** A longer term has its description in the next line. */
    private static final int MAX_TERM_WIDTH = 24;

    private static final int MAX_MAIN_EXAMPLES = 4;

    private record Item(String term, String description) {}

    String of(CommandSpec command) {
        var page = new StringJoiner("\n\n").add(terminal.paint(Style.HEADING, "Usage:") + " " + synopsis(command));
        List<String> description = description(command);
        if (!description.isEmpty()) {
            page.add(description.stream().map(this::wrapped).collect(Collectors.joining("\n")));
        }
        List<CommandSpec> below = subcommands(command);
        int width = termWidth(listed(below));
        if (command.parent() == null) {
            for (CommandHelp.Section section : CommandHelp.Section.values()) {
                add(
                        page,
                        title(section),
                        listed(below.stream()
                                .filter(each -> section(each) == section)
                                .toList()),
                        width);
            }
        } else {
            add(page, "Commands", listed(below), width);
        }
        List<Item> arguments = command.positionalParameters().stream()
                .filter(argument -> argument.description().length > 0)
                .map(argument -> item(argument.paramLabel(), argument))
                .toList();
        List<Item> options = command.options().stream()
                .filter(option -> !option.hidden())
                .sorted(Comparator.comparingInt(
                        option -> option.usageHelp() ? 2 : option.longestName().equals("--json") ? 1 : 0))
                .map(option -> item(term(option), option))
                .toList();
        width = termWidth(Stream.concat(arguments.stream(), options.stream()).toList());
        add(page, "Arguments", arguments, width);
        add(page, "Options", options, width);
        List<String> examples = examples(command, below);
        if (!examples.isEmpty()) {
            page.add(terminal.paint(Style.HEADING, "Examples:") + "\n  " + String.join("\n  ", examples));
        }
        if (!below.isEmpty()) {
            page.add(terminal.paint(
                    Style.FAINT, "For more on a command: " + command.qualifiedName() + " COMMAND --help"));
        }
        return page + "\n";
    }

    private static String title(CommandHelp.Section section) {
        return switch (section) {
            case EVERYDAY -> "Every day";
            case RECALL -> "Look into past work";
            case STORE -> "Store and share more";
            case INSPECT -> "See and tune what kcp does";
            case MAINTAIN -> "Set up and maintain";
            case EXTEND -> "Extend and connect";
            case OTHER -> "More";
        };
    }

    private static String synopsis(CommandSpec command) {
        var words = new StringJoiner(" ").add(command.qualifiedName());
        if (!command.subcommands().isEmpty()) {
            words.add(command.userObject() == null ? "COMMAND" : "[COMMAND]");
        }
        command.options().stream()
                .filter(OptionSpec::required)
                .forEach(option -> words.add(option.longestName() + " " + option.paramLabel()));
        if (command.options().stream().anyMatch(option -> !option.usageHelp() && !option.versionHelp())) {
            words.add("[OPTIONS]");
        }
        for (PositionalParamSpec argument : command.positionalParameters()) {
            String label =
                    argument.paramLabel() + (argument.isMultiValue() && !argument.hideParamSyntax() ? "..." : "");
            words.add(argument.arity().min() > 0 ? label : "[" + label + "]");
        }
        return words.toString();
    }

    /** A group has no description but the one that a plugin gives it. */
    private List<String> description(CommandSpec command) {
        List<String> own = Stream.of(command.usageMessage().description())
                .map(line -> names.reword(line.replace("%%", "%")))
                .toList();
        return own.isEmpty() ? entry(command).map(CommandHelp::summary).stream().toList() : own;
    }

    /** Those with an entry come first, in the entries' order. */
    private List<CommandSpec> subcommands(CommandSpec command) {
        return command.subcommands().values().stream()
                .distinct()
                .map(CommandLine::getCommandSpec)
                .filter(each -> !each.usageMessage().hidden())
                .sorted(Comparator.comparingInt(
                        each -> entry(each).map(entries::indexOf).orElse(entries.size())))
                .toList();
    }

    private List<Item> listed(List<CommandSpec> commands) {
        return commands.stream()
                .map(each -> new Item(each.name(), summary(each)))
                .toList();
    }

    /** A group that no plugin describes is summed up by its first command. */
    private String summary(CommandSpec command) {
        return entry(command)
                .map(CommandHelp::summary)
                .or(() -> description(command).stream().findFirst())
                .or(() -> subcommands(command).stream().findFirst().map(this::summary))
                .orElse("");
    }

    private CommandHelp.Section section(CommandSpec command) {
        return entry(command).map(CommandHelp::section).orElse(CommandHelp.Section.OTHER);
    }

    private Optional<CommandHelp> entry(CommandSpec command) {
        return entries.stream()
                .filter(entry -> command.qualifiedName().equals("kcp " + entry.command()))
                .findFirst();
    }

    /** The main help borrows one from each of its first commands. A group's serve each command that they run. */
    private List<String> examples(CommandSpec command, List<CommandSpec> below) {
        if (command.parent() == null) {
            return below.stream()
                    .sorted(Comparator.comparing(this::section))
                    .flatMap(each -> examples(each, List.of()).stream().limit(1))
                    .limit(MAX_MAIN_EXAMPLES)
                    .toList();
        }
        return entry(command)
                .map(CommandHelp::examples)
                .orElseGet(() -> entry(command.parent()).stream()
                        .flatMap(group -> group.examples().stream())
                        .filter(line -> (line + " ").contains(command.qualifiedName() + " "))
                        .toList());
    }

    private static String term(OptionSpec option) {
        String flags = Stream.of(option.names())
                .sorted(Comparator.comparingInt(String::length))
                .map(name -> option.negatable() ? name.replaceFirst("^--", "--[no-]") : name)
                .collect(Collectors.joining(", "));
        return (flags.startsWith("--") ? "    " : "")
                + flags
                + (option.typeInfo().isBoolean() ? "" : " " + option.paramLabel());
    }

    private Item item(String term, ArgSpec argument) {
        return new Item(term, names.reword(String.join(" ", argument.description())));
    }

    private static int termWidth(List<Item> items) {
        return items.stream()
                .mapToInt(item -> item.term().length())
                .filter(width -> width <= MAX_TERM_WIDTH)
                .max()
                .orElse(0);
    }

    private void add(StringJoiner page, String title, List<Item> items, int termWidth) {
        var lines = new ArrayList<String>();
        int indent = termWidth + 4;
        for (Item item : items) {
            String term = "  " + terminal.paint(Style.NAME, item.term());
            String text = String.join("\n" + " ".repeat(indent), Lines.wrap(item.description(), columns() - indent, 0));
            int gap = termWidth - item.term().length();
            lines.add((term + (gap < 0 ? "\n" + " ".repeat(indent) : " ".repeat(gap + 2)) + text).stripTrailing());
        }
        if (!lines.isEmpty()) {
            page.add(terminal.paint(Style.HEADING, title + ":") + "\n" + String.join("\n", lines));
        }
    }

    private String wrapped(String text) {
        return String.join("\n", Lines.wrap(text, columns(), 0));
    }

    private int columns() {
        return Math.min(MAX_COLUMNS, terminal.columns());
    }
}
