package dev.kcp.api.tool;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An operation that is declared once and offered as an MCP tool, a command, an HTTP route, or several of them.
 *
 * <pre>{@code
 * record Greeting(@Arg(value = "Whom to greet", positional = true) String name) {}
 *
 * Tool.of("Says hello.", Greeting.class, (greeting, caller) -> Reply.of("Hello, " + greeting.name()))
 *         .mcp("team_greet")
 *         .cli("team greet");
 * }</pre>
 *
 * @param <A> a record whose components, each with an {@link Arg}, are the arguments
 * @apiNote Stable.
 * @since 1.0
 */
public final class Tool<A extends Record> {
    private final String description;
    private final Class<A> arguments;
    private final Handler<A> handler;
    private final @Nullable String mcpName;
    private final @Nullable String command;
    private final @Nullable Route route;
    private final Set<ToolHint> hints;
    private final @Nullable String alias;

    private Tool(
            String description,
            Class<A> arguments,
            Handler<A> handler,
            @Nullable String mcpName,
            @Nullable String command,
            @Nullable Route route,
            Set<ToolHint> hints,
            @Nullable String alias) {
        this.alias = alias;
        this.description = description;
        this.arguments = arguments;
        this.handler = handler;
        this.mcpName = mcpName;
        this.command = command;
        this.route = route;
        this.hints = hints;
    }

    /** A tool that is not yet offered anywhere. Keep the description short: the model pays for it. */
    public static <A extends Record> Tool<A> of(String description, Class<A> arguments, Handler<A> handler) {
        return new Tool<>(description, arguments, handler, null, null, null, Set.of(), null);
    }

    /** A copy that is offered to the model as {@code name}, which has letters, digits, {@code _} and {@code -}. */
    public Tool<A> mcp(String name) {
        return new Tool<>(description, arguments, handler, checked(name), command, route, hints, alias);
    }

    /**
     * A copy that also answers over MCP to {@code name}, which it had elsewhere. That name is listed only if the user
     * asks for it.
     */
    public Tool<A> alias(String name) {
        return new Tool<>(description, arguments, handler, mcpName, command, route, hints, checked(name));
    }

    private static String checked(String name) {
        if (!name.matches("[A-Za-z0-9_-]{1,64}")) {
            throw new IllegalArgumentException(
                    "an MCP tool's name has 1 to 64 letters, digits, _ and -, unlike " + name);
        }
        return name;
    }

    /**
     * A copy that is offered as the command {@code kcp WORDS}, such as {@code "events search"}. The runtime adds
     * {@code --json}.
     */
    public Tool<A> cli(String words) {
        if (!words.matches("[a-z][a-z0-9-]*( [a-z][a-z0-9-]*)*")) {
            throw new IllegalArgumentException("a command is one or more words in lower case, unlike " + words);
        }
        return new Tool<>(description, arguments, handler, mcpName, words, route, hints, alias);
    }

    /**
     * A copy that is offered at the route {@code where} once the user has turned HTTP on. The query's parameters fill
     * the arguments, and the request's body fills one named {@code body}. The reply is its data: a string as plain
     * text, and anything else as JSON with the components' names as they are written.
     */
    public Tool<A> http(Route where) {
        return new Tool<>(description, arguments, handler, mcpName, command, where, hints, alias);
    }

    /** A copy that promises MCP clients that it changes nothing. */
    public Tool<A> readOnly() {
        return hinting(ToolHint.READ_ONLY);
    }

    /**
     * A copy that makes these promises to MCP clients too.
     *
     * @since 1.1
     */
    public Tool<A> hinting(ToolHint... more) {
        Set<ToolHint> all = Stream.concat(hints.stream(), Stream.of(more)).collect(Collectors.toUnmodifiableSet());
        return new Tool<>(description, arguments, handler, mcpName, command, route, all, alias);
    }

    /**
     * The promises that it makes to MCP clients.
     *
     * @since 1.1
     */
    public Set<ToolHint> hints() {
        return hints;
    }

    /** What the tool does. */
    public String description() {
        return description;
    }

    /** The record of its arguments. */
    public Class<A> arguments() {
        return arguments;
    }

    /** The code that answers a call. */
    public Handler<A> handler() {
        return handler;
    }

    /** Its name as an MCP tool, if it is one. */
    public Optional<String> mcpName() {
        return Optional.ofNullable(mcpName);
    }

    /** Its other name over MCP, if it has one. */
    public Optional<String> aliasName() {
        return Optional.ofNullable(alias);
    }

    /** Its words on the command line, if it is a command. */
    public Optional<String> command() {
        return Optional.ofNullable(command);
    }

    /** The tool's HTTP route, if it has one. */
    public Optional<Route> route() {
        return Optional.ofNullable(route);
    }

    /** Whether it changes nothing. */
    public boolean isReadOnly() {
        return hints.contains(ToolHint.READ_ONLY);
    }

    /**
     * The work of a tool. It runs in the daemon, perhaps for several callers at once.
     *
     * @param <A> the arguments
     */
    @FunctionalInterface
    public interface Handler<A> {
        /**
         * Answers one call. The thread is interrupted if the caller cancels or goes away.
         *
         * @throws BadInputException to refuse the call with one line
         */
        Reply call(A arguments, Caller caller) throws Exception;
    }
}
