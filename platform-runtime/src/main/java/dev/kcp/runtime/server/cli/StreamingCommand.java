package dev.kcp.runtime.server.cli;

import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.View;
import dev.kcp.runtime.base.Typos;
import dev.kcp.runtime.server.tool.CliArg;
import dev.kcp.runtime.server.tool.StreamingHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The command of a tool with a {@link StreamingHandler}. Its options come from the {@link CliArg}s of the tool's record. */
final class StreamingCommand<A extends Record> implements Callable<Integer>, StreamingHandler.Streams {
    private final Class<A> type;
    private final StreamingHandler<A> handler;
    private final Console console;
    private final OutputStream storedText;
    private final JsonOption json = new JsonOption();
    private final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);
    private final Map<String, ArgSpec> arguments = new HashMap<>();

    private StreamingCommand(Class<A> type, StreamingHandler<A> handler, Console console) {
        this.type = type;
        this.handler = handler;
        this.console = console;
        storedText = console.storedText();
    }

    /** Adds the tool's command, if its handler streams. picocli's model of it is built on demand. */
    static <A extends Record> void addTo(Map<String, Supplier<Object>> commands, Tool<A> tool, Console console) {
        if (tool.handler() instanceof StreamingHandler<A> handler) {
            commands.put(
                    tool.command().orElseThrow(),
                    () -> new StreamingCommand<>(tool.arguments(), handler, console).spec());
        }
    }

    private CommandSpec spec() {
        spec.addMixin("json", CommandSpec.forAnnotatedObject(json));
        spec.usageMessage().description(handler.help());
        for (RecordComponent component : type.getRecordComponents()) {
            CliArg about = component.getAnnotation(CliArg.class);
            if (about != null) {
                ArgSpec argument = about.names().length == 0 ? positional(component, about) : option(component, about);
                spec.add(argument);
                arguments.put(component.getName(), argument);
            }
        }
        return spec;
    }

    private static ArgSpec positional(RecordComponent component, CliArg about) {
        boolean allWords = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
        return PositionalParamSpec.builder()
                .index(allWords ? "0..*" : "0")
                .arity(allWords ? "0..*" : "1")
                .required(!allWords)
                .type(allWords ? String[].class : String.class)
                .paramLabel(about.label())
                .description(about.help())
                .build();
    }

    private static ArgSpec option(RecordComponent component, CliArg about) {
        OptionSpec.Builder option = OptionSpec.builder(about.names())
                .type(component.getType())
                .paramLabel(about.label())
                .description(about.help())
                .hidden(about.help().isEmpty());
        return (component.getType() == List.class
                        ? option.auxiliaryTypes(String.class).splitRegex(",")
                        : option)
                .build();
    }

    @Override
    public Integer call() throws IOException, ReflectiveOperationException {
        var values = new ArrayList<@Nullable Object>();
        for (RecordComponent component : type.getRecordComponents()) {
            values.add(valueOf(component));
        }
        Class<?>[] types = Stream.of(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        return handler.run(type.getConstructor(types).newInstance(values.toArray()), this);
    }

    /** An argument that was not given is 0, false, empty or null, whatever its default over MCP is. */
    private @Nullable Object valueOf(RecordComponent component) throws IOException {
        ArgSpec argument = arguments.get(component.getName());
        Object value = argument == null ? null : argument.getValue();
        if (value == null) {
            return Map.<Class<?>, Object>of(int.class, 0, boolean.class, false, List.class, List.of())
                    .get(component.getType());
        }
        if (value instanceof String[] words) {
            noteMistypedOptions(words);
            return String.join(" ", words);
        }
        int max = component.getAnnotation(CliArg.class).max();
        if (value instanceof Integer number && max > 0 && (number < 1 || number > max)) {
            throw new BadInputException("--" + component.getName() + " must be from 1 to " + max + ", not " + number);
        }
        return value;
    }

    private void noteMistypedOptions(String[] words) throws IOException {
        for (String word : words) {
            Optional<String> option = word.startsWith("--")
                    ? Typos.nearest(word, spec.optionsMap().keySet())
                    : Optional.empty();
            if (option.isPresent()) {
                note("'" + word + "' is searched for as a word; the option is " + option.get());
            }
        }
    }

    @Override
    public Path folder() {
        return console.caller().folder();
    }

    @Override
    public boolean wantsJson() {
        return json.wanted;
    }

    @Override
    public InputStream in() {
        return console.in();
    }

    @Override
    public OutputStream out() {
        return storedText;
    }

    @Override
    public void print(String text) throws IOException {
        console.printVerbatim(text);
    }

    @Override
    public void print(String text, List<View> views) throws IOException {
        console.print(text, views);
    }

    @Override
    public void note(String line) throws IOException {
        console.note(line);
    }
}
