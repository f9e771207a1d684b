package dev.kcp.plugins.transcriptindex.keep;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.Provenance;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells which blocks of a conversation belong to which calls. A stored result does not name its call, and calls may run side
 * by side, so each result counts as that of every call in the run of calls before it.
 */
public record CallSpans(Index index) implements Provenance {
    private static final int SIGN_CHARS = 2;
    private static final int MAX_RESULTS_TO_WAIT = 3;
    private static final Pattern PATH_ARGUMENT =
            Pattern.compile("(?im)^(?:\\w{0,40}(?:path|file|dir|directory|folder)s?: |pattern: (?=/))(.+)$");

    /** The run of calls that the next result may belong to. */
    private static final class Run {
        final List<ToolCall> calls = new ArrayList<>();
        int results;

        /** Returns the calls that a block belongs to. */
        List<ToolCall> next(String block) {
            switch (Mark.of(block)) {
                case COMMAND, CALL -> {
                    // Calls that still lack a result may get it later. An empty one is not stored, so they do not wait
                    // for long.
                    if (results >= calls.size() || results > MAX_RESULTS_TO_WAIT) {
                        calls.clear();
                        results = 0;
                    }
                    calls.add(call(block));
                    return List.of(calls.getLast());
                }
                case RESULT, FAILURE -> {
                    results++;
                    return calls;
                }
                default -> {
                    // Nothing is said while calls are running.
                    if (results > 0) {
                        calls.clear();
                        results = 0;
                    }
                    return List.of();
                }
            }
        }
    }

    @Override
    public List<Span> of(Document part) {
        if (!part.collection().equals(Parts.COLLECTION)) {
            return List.of();
        }
        var run = new Run();
        // A part may begin between a call and its result.
        previous(part.id()).ifPresent(before -> Mark.blocks(before.text()).forEach(run::next));
        var spans = new ArrayList<Span>();
        int start = 0;
        for (String block : Mark.blocks(part.text())) {
            for (ToolCall call : run.next(block)) {
                spans.add(new Span(start + SIGN_CHARS, start + block.length(), call));
            }
            start += block.length() + "\n\n".length();
        }
        return spans;
    }

    private Optional<Document> previous(String id) {
        String number = id.substring(id.lastIndexOf(':') + 1);
        return number.matches("\\d{1,9}")
                ? index.get(id.substring(0, id.lastIndexOf(':') + 1) + (Integer.parseInt(number) - 1))
                : Optional.empty();
    }

    /** The values of those arguments that hold a path, from a call's text. */
    static Stream<String> pathArguments(String arguments) {
        return PATH_ARGUMENT.matcher(arguments).results().map(argument -> argument.group(1));
    }

    /** A call's block has the tool, then its file if it has one, and then each other argument after its name. */
    private static ToolCall call(String block) {
        String text = Mark.textOf(block);
        if (Mark.of(block) == Mark.COMMAND) {
            return new ToolCall("", "Bash", Map.of("command", text));
        }
        String[] toolAndRest = text.split(" ", 2);
        String arguments = toolAndRest.length > 1 ? toolAndRest[1] : "";
        List<String> paths = Stream.concat(
                        arguments.lines().limit(1).filter(first -> !first.matches("\\w+: .*")),
                        pathArguments(arguments))
                .toList();
        return new ToolCall("", toolAndRest[0], Map.of("paths", paths));
    }
}
