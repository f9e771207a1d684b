package dev.kcp.plugins.claudecode.install;

import dev.kcp.manifests.Reach;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells by a shell line which of the tools that kcp replaces it starts.
 *
 * @param commands by each tool's name, how its script or program, with the arguments, begins
 */
record OldTools(Map<String, String> commands) {
    static final OldTools HOOKS = new OldTools(Map.of(
            "kcp-commands", "\\.kcp/(?:hook\\.sh|post-hook\\.sh|cli\\.js)",
            "kcp-memory", "\\.kcp/memory-hook\\.sh",
            "bpcontext", "bpcontext\0hook"));

    static final OldTools SERVERS = new OldTools(Map.of(
            "kcp-memory", "kcp-memory(?:-[\\w.-]*\\.jar|\\.jar)?\0mcp",
            "bpcontext", "bpcontext\0serve"));

    private static final Pattern INTERPRETER = Pattern.compile("(?:.*/)?(?:(?:ba|da|z)?sh|node|java)");

    /** What only sets a command up, or tests for it. */
    private static final Pattern GLUE =
            Pattern.compile("\\w+=.*|(?:.*/)?(?:env|exec|timeout|nohup|nice|cd|command|which|test|\\[+|true|:|exit)");

    /** None if the line also runs a program of the user's own, or starts the tool elsewhere, as through {@code ssh}. */
    Optional<String> startedBy(String line) {
        Optional<String> found = Optional.empty();
        for (List<String> words : Reach.of(line).programs()) {
            if (words.isEmpty() || GLUE.matcher(words.getFirst()).matches() || isInnerShell(words)) {
                continue;
            }
            found = toolOf(withoutInterpreter(words));
            if (found.isEmpty()) {
                break;
            }
        }
        return found;
    }

    private Optional<String> toolOf(List<String> words) {
        String command = String.join("\0", words);
        return commands.keySet().stream()
                .filter(tool -> command.matches("(?s)(?:[^\0]*/)?" + commands.get(tool) + "(?:\0.*)?"))
                .findFirst();
    }

    /** The programs of its script are listed by themselves. */
    private static boolean isInnerShell(List<String> words) {
        return words.getFirst().endsWith("sh")
                && INTERPRETER.matcher(words.getFirst()).matches()
                && words.size() > 2
                && words.get(1).matches("-[a-z]*c");
    }

    private static List<String> withoutInterpreter(List<String> words) {
        if (!INTERPRETER.matcher(words.getFirst()).matches()) {
            return words;
        }
        return words.stream()
                .skip(Math.max(1, words.indexOf("-jar")))
                .dropWhile(word -> word.startsWith("-"))
                .toList();
    }
}
