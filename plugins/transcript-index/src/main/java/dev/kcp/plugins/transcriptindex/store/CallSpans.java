package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Index;
import dev.kcp.api.search.Provenance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells which blocks of a conversation belong to which calls. A stored result does not name its call, and calls may run side
 * by side, so each result counts as that of every call in the run of calls before it.
 */
public record CallSpans(Index index) implements Provenance {
    private static final int SIGN_CHARS = 2;
    private static final int MAX_RESULTS_TO_WAIT = 3;
    private static final int MAX_PARTS_BACK = 20;
    private static final Pattern CODE_ARGUMENT = Pattern.compile("(?m)^(?:code|command): ");
    private static final Pattern PATH_ARGUMENT =
            Pattern.compile("(?im)^(?:\\w{0,40}(?:path|file|dir|directory|folder)s?: |pattern: (?=/))(.+)$");

    /** The run of calls that the next result may belong to. */
    private static final class Run {
        final List<ToolCall> calls = new ArrayList<>();
        int results;

        /** Returns the calls that a block belongs to. */
        List<ToolCall> next(String block) {
            BlockType type = BlockType.of(block);
            if (type == BlockType.RESULT || type == BlockType.FAILURE) {
                results++;
                return calls;
            }
            boolean isCall = type == BlockType.COMMAND || type == BlockType.CALL;
            // Nothing is said while calls are running.
            if (isCall ? isOver(calls.size(), results) : results > 0) {
                calls.clear();
                results = 0;
            }
            if (!isCall) {
                return List.of();
            }
            calls.add(call(block));
            return List.of(calls.getLast());
        }
    }

    /**
     * Whether a further call begins a new run. A call that lacks a result may get it after the next has begun, but an empty
     * result is not stored, so it does not wait for long.
     */
    static boolean isOver(int calls, int results) {
        return results >= calls || results > MAX_RESULTS_TO_WAIT;
    }

    @Override
    public List<Span> of(Document part) {
        if (!part.collection().equals(PartWriter.COLLECTION)) {
            return List.of();
        }
        var run = new Run();
        earlier(part).forEach(before -> BlockType.blocks(before.text()).forEach(run::next));
        List<String> folders =
                part.fields().getOrDefault(PartWriter.FOLDERS, "").lines().toList();
        var spans = new ArrayList<Span>();
        int start = 0;
        for (String block : BlockType.blocks(part.text())) {
            for (ToolCall call : run.next(block)) {
                spans.add(new Span(start + SIGN_CHARS, start + block.length(), madeIn(call, folders)));
            }
            start += block.length() + "\n\n".length();
        }
        return spans;
    }

    /** A part may begin among the results of calls that were made several parts before. The oldest comes first. */
    private List<Document> earlier(Document part) {
        var parts = new ArrayList<Document>();
        for (Document next = part; parts.size() < MAX_PARTS_BACK && continuesARun(next, parts.isEmpty()); ) {
            Optional<Document> before = previous(next.id());
            if (before.isEmpty()) {
                break;
            }
            next = before.get();
            parts.addFirst(next);
        }
        return parts;
    }

    /** Whether a run of calls may have begun before this part. Of the part asked about, only the first block counts. */
    private static boolean continuesARun(Document part, boolean isAsked) {
        return BlockType.blocks(part.text()).stream()
                .limit(isAsked ? 1 : Long.MAX_VALUE)
                .map(BlockType::of)
                .noneMatch(type -> type == BlockType.PROMPT || type == BlockType.ANSWER);
    }

    private static ToolCall madeIn(ToolCall call, List<String> folders) {
        if (folders.isEmpty()) {
            return call;
        }
        var input = new HashMap<>(call.input());
        input.put("cwd", folders);
        return new ToolCall(call.id(), call.tool(), input, call.kind(), call.subject());
    }

    private Optional<Document> previous(String id) {
        String number = id.substring(id.lastIndexOf(':') + 1);
        return number.matches("\\d{1,9}")
                ? index.get(id.substring(0, id.lastIndexOf(':') + 1) + (Integer.parseInt(number) - 1))
                : Optional.empty();
    }

    /** The arguments that may name a path, from a call's files and text. Where its code ends is not stored, so it runs to the end. */
    static Map<String, Object> input(Stream<String> files, String arguments) {
        List<String> paths = Stream.concat(
                        files, PATH_ARGUMENT.matcher(arguments).results().map(argument -> argument.group(1)))
                .toList();
        Matcher code = CODE_ARGUMENT.matcher(arguments);
        return code.find() ? Map.of("paths", paths, "code", arguments.substring(code.end())) : Map.of("paths", paths);
    }

    /** A call's block has the tool, then its file if it has one, and then each other argument after its name. */
    private static ToolCall call(String block) {
        String text = BlockType.textOf(block);
        if (BlockType.of(block) == BlockType.COMMAND) {
            return ToolCall.shell(text);
        }
        String[] toolAndRest = text.split(" ", 2);
        String arguments = toolAndRest.length > 1 ? toolAndRest[1] : "";
        return new ToolCall(
                "",
                toolAndRest[0],
                input(arguments.lines().limit(1).filter(first -> !first.matches("\\w+: .*")), arguments));
    }
}
