package dev.kcp.runtime.server.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.runtime.base.Mappers;
import dev.kcp.runtime.plugin.Agents;
import dev.kcp.runtime.plugin.tool.BoundTool;
import dev.kcp.runtime.plugin.tool.Parameter;
import dev.kcp.runtime.server.terminal.Terminal;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Makes a command of a plugin's tool. picocli only collects the words; the tool checks them, as it does for MCP. */
final class ToolCommands implements Callable<Integer> {
    private final BoundTool<?> tool;
    private final Agents agents;
    private final ToolNames names;
    private final Console console;
    private final Map<Parameter, ArgSpec> arguments = new LinkedHashMap<>();
    private final JsonOption json = new JsonOption();

    private ToolCommands(BoundTool<?> tool, Agents agents, ToolNames names, Console console) {
        this.tool = tool;
        this.names = names;
        this.agents = agents;
        this.console = console;
    }

    /** Adds each tool that has a command, unless its words are taken or its flags clash. */
    static void addTo(
            CommandLine root,
            List<BoundTool<?>> tools,
            Set<String> builtIn,
            Agents agents,
            ToolNames names,
            Console console) {
        for (BoundTool<?> tool : tools) {
            List<String> words = tool.tool()
                    .command()
                    .map(command -> List.of(command.split(" ", -1)))
                    .orElse(List.of());
            try {
                if (!words.isEmpty() && !builtIn.contains(words.getFirst())) {
                    group(root, words.subList(0, words.size() - 1))
                            .addSubcommand(words.getLast(), new ToolCommands(tool, agents, names, console).spec());
                }
            } catch (CommandLine.InitializationException e) {
                System.getLogger("kcp")
                        .log(System.Logger.Level.WARNING, "the command " + words + " is left out: " + e.getMessage());
            }
        }
    }

    private static CommandLine group(CommandLine root, List<String> words) {
        CommandLine parent = root;
        for (String word : words) {
            if (!parent.getSubcommands().containsKey(word)) {
                parent.addSubcommand(word, CommandSpec.create());
            }
            parent = requireNonNull(parent.getSubcommands().get(word));
        }
        return parent;
    }

    boolean takesOnlyWords() {
        List<Parameter> all = tool.parameters();
        return all.size() == 1
                && all.getFirst().about().positional()
                && all.getFirst().type() == Parameter.Type.TEXT;
    }

    private CommandSpec spec() {
        CommandSpec spec =
                CommandSpec.wrapWithoutInspection(this).addMixin("json", CommandSpec.forAnnotatedObject(json));
        spec.usageMessage().description(plain(tool.tool().description()));
        List<Parameter> positional = tool.parameters().stream()
                .filter(parameter -> parameter.about().positional())
                .toList();
        for (Parameter parameter : tool.parameters()) {
            Arg about = parameter.about();
            String label = switch (parameter.type()) {
                case NUMBER -> "N";
                case TIME -> "WHEN";
                default -> parameter.name().toUpperCase(Locale.ROOT);
            };
            String description = plain(about.value()
                    + (about.defaultValue().isEmpty() ? "." : " (default: " + about.defaultValue() + ")."));
            int index = positional.indexOf(parameter);
            ArgSpec argument;
            if (index >= 0) {
                boolean rest = index == positional.size() - 1
                        && (parameter.type() == Parameter.Type.TEXT || parameter.type() == Parameter.Type.TEXTS);
                argument = PositionalParamSpec.builder()
                        .index(index + (rest ? "..*" : ""))
                        .arity((parameter.isRequired() ? "1.." : "0..") + (rest ? "*" : "1"))
                        .required(parameter.isRequired())
                        .type(rest ? String[].class : String.class)
                        // Its words are joined into one text, so the help shows one.
                        .hideParamSyntax(parameter.type() == Parameter.Type.TEXT)
                        .paramLabel(label)
                        .description(description)
                        .build();
            } else {
                String[] flags = Stream.of(
                                about.shortName(), "--" + parameter.name().replace('_', '-'))
                        .filter(name -> !name.isEmpty())
                        .toArray(String[]::new);
                boolean onByDefault = parameter.type() == Parameter.Type.FLAG
                        && about.defaultValue().equals("true");
                argument = OptionSpec.builder(flags)
                        .negatable(onByDefault)
                        .fallbackValue(onByDefault ? "true" : "")
                        .required(parameter.isRequired())
                        .type(
                                parameter.type() == Parameter.Type.FLAG
                                        ? Boolean.class
                                        : parameter.type() == Parameter.Type.TEXTS ? String[].class : String.class)
                        .paramLabel(label)
                        .description(description)
                        .build();
            }
            spec.add(argument);
            arguments.put(parameter, argument);
        }
        return spec;
    }

    @Override
    public Integer call() throws IOException {
        ObjectNode given = Mappers.SHARED.createObjectNode();
        arguments.forEach((parameter, argument) -> {
            Object value = argument.getValue();
            given.set(
                    parameter.name(),
                    Mappers.SHARED.valueToTree(
                            value instanceof String[] words && parameter.type() == Parameter.Type.TEXT
                                    ? String.join(" ", words)
                                    : value));
        });
        Caller caller = agents.callerOf(console.caller());
        Reply reply;
        try (var bar = console.progressBar()) {
            reply = tool.call(
                    given, new Caller(caller.session(), caller.environment(), bar, console.in(), caller.isAgent()));
        }
        if (json.wanted) {
            console.printVerbatim(tool.json(reply));
        } else {
            String text = Terminal.of(console.caller()).isPresent() ? names.rewordNotes(reply.text()) : reply.text();
            if (reply.views().isEmpty() && !reply.previewOf().isEmpty()) {
                // The lines are those of an output, a file or a page.
                console.printVerbatim(text);
            } else {
                console.print(text, reply.views());
            }
        }
        if (!reply.note().isEmpty()) {
            console.note(Text.oneLine(names.reword(reply.note()), 1_000));
        }
        return reply.exitCode();
    }

    /** picocli reads descriptions as format strings. */
    private static String plain(String text) {
        return text.replace("%", "%%");
    }
}
