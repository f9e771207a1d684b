package dev.kcp.runtime.plugin.tool;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Route;
import dev.kcp.api.tool.Tool;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A tool that can be called with JSON arguments. Making one checks that its argument record is well formed. */
public final class BoundTool<A extends Record> {
    private final Tool<A> tool;
    private final Tool.Handler<A> handler;
    private final JsonMapper mapper;
    private final Consumer<String> faults;
    private final Arguments<A> arguments;
    private @Nullable JsonMapper asWritten;

    /** Takes the handler to call in place of the tool's own, and the mapper that may see the tool's types. */
    public BoundTool(Tool<A> tool, Tool.Handler<A> handler, JsonMapper mapper, Consumer<String> faults) {
        this.tool = tool;
        this.handler = handler;
        this.mapper = mapper;
        this.faults = faults;
        arguments = new Arguments<>(tool.arguments());
    }

    public Tool<A> tool() {
        return tool;
    }

    public List<Parameter> parameters() {
        return arguments.parameters();
    }

    /** The JSON Schema of the arguments. */
    public ObjectNode schema() {
        return arguments.schema();
    }

    /**
     * Calls the tool.
     *
     * @throws BadInputException if the arguments are wrong, or the tool refuses them
     * @throws ToolException for anything else that it throws
     */
    public Reply call(JsonNode given, Caller caller) {
        try {
            return requireNonNull(
                    handler.call(arguments.bind(given, path -> resolve(path, caller)), caller),
                    "the handler returned null");
        } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
            if (e instanceof BadInputException refusal) {
                throw refusal;
            }
            if (e instanceof StorageException || e instanceof InterruptedException) {
                // Neither is the plugin's fault.
                throw new ToolException(requireNonNullElse(e.getMessage(), "the call was interrupted"), e);
            }
            String what = "the tool "
                    + tool.mcpName()
                            .or(tool::command)
                            .or(() -> tool.route().map(Route::path))
                            .orElse("") + " threw an error: " + Text.cause(e);
            faults.accept(what);
            throw new ToolException(what, e);
        }
    }

    /** What {@code --json} prints. */
    public String json(Reply reply) throws JsonProcessingException {
        return mapper.writeValueAsString(reply.data());
    }

    /** What HTTP answers. */
    public synchronized String jsonAsWritten(Reply reply) throws JsonProcessingException {
        if (asWritten == null) {
            asWritten = mapper.rebuild()
                    .propertyNamingStrategy(PropertyNamingStrategies.LOWER_CAMEL_CASE)
                    .build();
        }
        return asWritten.writeValueAsString(reply.data());
    }

    /** No shell has expanded the tilde of a model's path. */
    private static Path resolve(String path, Caller caller) {
        return caller.folder()
                .resolve(
                        path.equals("~") || path.startsWith("~/")
                                ? caller.environment().getOrDefault("HOME", "~") + path.substring(1)
                                : path);
    }
}
