package dev.kcp.plugins.contextbudget;

import dev.kcp.api.hook.ToolCall;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads from a tool call what it is about. The results are not masked. */
final class Calls {
    private static final Set<String> EDITORS = Set.of("Edit", "MultiEdit", "Write", "NotebookEdit");
    private static final List<String> SUBJECTS =
            List.of("label", "command", "url", "pattern", "query", "path", "id", "description");
    private static final Pattern ERROR = Pattern.compile("(?i)error|exception|fail|fatal|panic|not found|denied");
    private static final Pattern NONE =
            Pattern.compile("(?i)\\b0 (?:errors|fail\\w*)|(?:errors|fail\\w{0,4})[:=] ?0\\b");
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*+m");

    private Calls() {}

    /** Reading and editing a file are uses of one source. */
    static String sourceOf(ToolCall call) {
        return call.bashCommand()
                .map(command -> "$ " + command)
                .or(() -> file(call))
                .orElseGet(() -> {
                    int server = call.tool().lastIndexOf("__");
                    return call.tool().substring(server < 0 ? 0 : server + 2)
                            + SUBJECTS.stream()
                                    .flatMap(name -> call.text(name).stream())
                                    .findFirst()
                                    .map(subject -> " " + subject)
                                    .orElse("");
                });
    }

    /** What a call runs, by Bash or by another tool that takes a command or a batch of them. */
    static Optional<String> commandOf(ToolCall call) {
        return call.text("command")
                .or(() -> call.input().get("commands") instanceof Collection<?> batch
                        ? Optional.of(batch.stream()
                                .map(step ->
                                        String.valueOf(step instanceof Map<?, ?> fields ? fields.get("command") : step))
                                .collect(Collectors.joining("; ")))
                        : Optional.empty())
                .map(command -> "$ " + command);
    }

    static boolean changesFile(ToolCall call) {
        return EDITORS.contains(call.tool()) && file(call).isPresent();
    }

    /** Of the texts in a JSON value. */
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
        List<String> lines = COLOUR.matcher(output)
                .replaceAll("")
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("[kcp"))
                .toList();
        return lines.stream()
                .filter(line -> ERROR.matcher(NONE.matcher(line).replaceAll("")).find())
                .findFirst()
                .orElse(lines.isEmpty() ? "" : lines.getLast());
    }

    private static Optional<String> file(ToolCall call) {
        return call.text("file_path").or(() -> call.text("notebook_path"));
    }
}
