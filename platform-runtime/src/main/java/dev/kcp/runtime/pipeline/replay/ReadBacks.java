package dev.kcp.runtime.pipeline.replay;

import dev.kcp.api.hook.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the results that a model would have had to get back: it went on to use a name, or to edit a line, that only a cut
 * or folded part of them had. One instance serves one context, up to its summary.
 */
final class ReadBacks {
    private static final Pattern WORD = Pattern.compile("[A-Za-z_][\\w-]{5,}+");

    /** A plain word could be guessed, and so could a short line. */
    private static final Pattern UNGUESSABLE = Pattern.compile("[_\\d-]|[a-z][A-Z]");

    private static final int MIN_LINE_LENGTH = 11;

    /** A result as it was recorded, and as the model now has it. */
    static final class Result {
        final ToolCall call;
        final String whole;
        private String shown;

        private Result(ToolCall call, String whole) {
            this.call = call;
            this.whole = whole;
            shown = whole;
        }
    }

    /** How many texts of the context show each name. */
    private final Map<String, Integer> visible = new HashMap<>();

    /** The result that last lost each name. */
    private final Map<String, Result> hidden = new HashMap<>();

    private final Map<String, List<Result>> reads = new HashMap<>();
    private final Map<String, List<String>> written = new HashMap<>();

    /** Takes text that stays in the context. */
    void see(String text) {
        namesIn(text).forEach(name -> visible.merge(name, 1, Integer::sum));
    }

    /** Takes the arguments of a call. Those of an edit show lines of its file. */
    void see(ToolCall call, String arguments) {
        see(arguments);
        if (call.kind() == ToolCall.Kind.EDIT) {
            written.computeIfAbsent(call.subject(), _ -> new ArrayList<>()).add(arguments);
        }
    }

    Result add(ToolCall call, String whole) {
        var result = new Result(call, whole);
        see(whole);
        if (call.kind() == ToolCall.Kind.READ || call.kind() == ToolCall.Kind.EDIT) {
            reads.computeIfAbsent(call.subject(), _ -> new ArrayList<>()).add(result);
        }
        return result;
    }

    void replace(Result result, String text) {
        for (String name : namesIn(result.shown)) {
            visible.computeIfPresent(name, (_, count) -> count > 1 ? count - 1 : null);
            hidden.put(name, result);
        }
        result.shown = text;
        see(text);
    }

    /** The results without which the model could not have said this. */
    Set<Result> neededFor(String said) {
        var needed = new LinkedHashSet<Result>();
        for (String name : namesIn(said)) {
            Result result = hidden.get(name);
            if (result != null
                    && !visible.containsKey(name)
                    && needed.stream().noneMatch(other -> other.whole.contains(name))) {
                needed.add(result);
            }
        }
        return needed;
    }

    /** The results without which the model could not have changed these passages. */
    Set<Result> neededFor(String file, List<String> passages) {
        List<Result> results = reads.getOrDefault(file, List.of()).reversed();
        var needed = new LinkedHashSet<Result>();
        passages.stream()
                .flatMap(String::lines)
                .map(String::strip)
                .filter(line -> line.length() >= MIN_LINE_LENGTH
                        && results.stream().noneMatch(result -> result.shown.contains(line))
                        && written.getOrDefault(file, List.of()).stream().noneMatch(text -> text.contains(line))
                        && needed.stream().noneMatch(result -> result.whole.contains(line)))
                .forEach(line -> results.stream()
                        .filter(result -> result.whole.contains(line))
                        .findFirst()
                        .ifPresent(needed::add));
        return needed;
    }

    private static Set<String> namesIn(String text) {
        var names = new HashSet<String>();
        Matcher unguessable = UNGUESSABLE.matcher(text);
        for (Matcher word = WORD.matcher(text); word.find(); ) {
            if (unguessable.region(word.start(), word.end()).find()) {
                names.add(word.group());
            }
        }
        return names;
    }
}
