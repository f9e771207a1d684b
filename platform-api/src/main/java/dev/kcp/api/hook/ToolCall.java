package dev.kcp.api.hook;

import java.util.Map;
import java.util.Optional;

/**
 * A call that the model made. A stage can read it and never change it. Go by its kind and subject, which mean the same for
 * every agent.
 *
 * @param id the client's id of the call; empty if there is none
 * @param tool the agent's own name for the tool, such as {@code Bash} or {@code mcp__server__tool}
 * @param input the arguments, under the agent's own names, as JSON values: strings, numbers, booleans, lists and maps
 * @param kind what the tool does. Since 1.1
 * @param subject what it does that to, as each kind says; may be empty. Since 1.1
 * @apiNote Stable.
 * @since 1.0
 */
public record ToolCall(String id, String tool, Map<String, Object> input, Kind kind, String subject) {
    /**
     * What a tool does. Later versions add kinds.
     *
     * @since 1.1
     */
    public enum Kind {
        /** Runs a shell command. The subject is the command line. */
        SHELL,
        /** Reads a file. The subject is its path. */
        READ,
        /** Searches the content of files. The subject is the pattern. */
        SEARCH,
        /** Writes or changes a file. The subject is its path. */
        EDIT,
        /** Fetches a web page. The subject is its address. */
        FETCH,
        /** A tool of another MCP server than kcp's. The subject is the file, address or pattern that it names, if any. */
        MCP,
        /** One of kcp's own tools. The subject is its name without the agent's prefix, such as {@code kcp_show}. */
        KCP,
        /** Anything else. */
        OTHER
    }

    /** Keeps an unmodifiable copy of the input. */
    public ToolCall {
        input = Map.copyOf(input);
    }

    /** A call of the kind {@link Kind#SHELL} if the tool is {@code Bash} and has a command, and otherwise of {@link Kind#OTHER}. */
    public ToolCall(String id, String tool, Map<String, Object> input) {
        boolean runs = tool.equals("Bash") && input.get("command") instanceof String;
        this(id, tool, input, runs ? Kind.SHELL : Kind.OTHER, runs ? String.valueOf(input.get("command")) : "");
    }

    /**
     * A shell command that no agent's tool ran, as in {@code kcp filter}. Its tool is named {@code Bash}.
     *
     * @since 1.1
     */
    public static ToolCall shell(String command) {
        return new ToolCall("", "Bash", Map.of("command", command));
    }

    /**
     * The reading of a file by no agent's tool. Its tool is named {@code Read}.
     *
     * @since 1.1
     */
    public static ToolCall read(String path) {
        return new ToolCall("", "Read", Map.of("file_path", path), Kind.READ, path);
    }

    /**
     * The fetching of a web page by no agent's tool. Its tool is named {@code WebFetch}.
     *
     * @since 1.1
     */
    public static ToolCall fetch(String url) {
        return new ToolCall("", "WebFetch", Map.of("url", url), Kind.FETCH, url);
    }

    /** The argument of that name, if it is a string. */
    public Optional<String> text(String name) {
        return input.get(name) instanceof String value ? Optional.of(value) : Optional.empty();
    }

    /** The command line, if the call is of the kind {@link Kind#SHELL}. */
    public Optional<String> bashCommand() {
        return kind == Kind.SHELL ? Optional.of(subject) : Optional.empty();
    }
}
