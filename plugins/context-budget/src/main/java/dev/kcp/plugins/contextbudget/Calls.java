package dev.kcp.plugins.contextbudget;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.text.Ansi;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads from a tool call what it is about. The results are not masked. */
final class Calls {
    /** The arguments that commonly say what a call is about, where its kind does not. */
    private static final List<String> SUBJECTS =
            List.of("label", "command", "url", "pattern", "query", "path", "id", "description");

    private static final Pattern ERROR = Pattern.compile("(?i)error|exception|fail|fatal|panic|not found|denied");
    private static final Pattern NONE =
            Pattern.compile("(?i)\\b0 (?:errors|fail\\w*)|(?:errors|fail\\w{0,4})[:=] ?0\\b");

    private Calls() {}

    /** Reading and editing a file are uses of one source. */
    static String sourceOf(ToolCall call) {
        return switch (call.kind()) {
            case SHELL -> "$ " + call.subject();
            case READ, EDIT -> call.subject().isEmpty() ? call.tool() : call.subject();
            case SEARCH, FETCH -> (call.tool() + " " + call.subject()).strip();
            case KCP -> (call.subject() + " " + topic(call).orElse("")).strip();
            default -> (withoutServer(call.tool()) + " " + topic(call).orElse(call.subject())).strip();
        };
    }

    /** What a call runs, in a shell or by another tool that takes a command or a batch of them. */
    static Optional<String> commandOf(ToolCall call) {
        return call.bashCommand()
                .or(() -> call.text("command"))
                .or(() -> call.input().get("commands") instanceof Collection<?> batch
                        ? Optional.of(batch.stream()
                                .map(step ->
                                        String.valueOf(step instanceof Map<?, ?> fields ? fields.get("command") : step))
                                .collect(Collectors.joining("; ")))
                        : Optional.empty())
                .map(command -> "$ " + command);
    }

    static boolean changesFile(ToolCall call) {
        return call.kind() == ToolCall.Kind.EDIT && !call.subject().isEmpty();
    }

    /** The number of characters in the strings of a JSON value. */
    static long chars(Object value) {
        return switch (value) {
            case String text -> text.length();
            case Map<?, ?> fields -> chars(fields.values());
            case Collection<?> items -> {
                long sum = 0;
                for (Object item : items) {
                    sum += chars(item);
                }
                yield sum;
            }
            default -> 1;
        };
    }

    /** The first line of a failure's output that speaks of an error, or else its last. */
    static String errorLine(String output) {
        List<String> lines = Ansi.strip(output)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("[kcp"))
                .toList();
        return lines.stream()
                .filter(line -> ERROR.matcher(NONE.matcher(line).replaceAll("")).find())
                .findFirst()
                .orElse(lines.isEmpty() ? "" : lines.getLast());
    }

    private static Optional<String> topic(ToolCall call) {
        return SUBJECTS.stream().flatMap(name -> call.text(name).stream()).findFirst();
    }

    /** Agents put an MCP server's name and two underscores before each of its tools. */
    private static String withoutServer(String tool) {
        int server = tool.lastIndexOf("__");
        return server < 0 ? tool : tool.substring(server + 2);
    }
}
