package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.store.StorageException;
import dev.kcp.runtime.store.original.Originals;
import dev.kcp.runtime.store.path.SimpleCommand;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Recognises what kcp itself returns, which is never cut again.
 *
 * @param isToolCommand whether {@code kcp WORD} runs a registered tool
 * @param isCutOrFolded whether an id is that of an original which kcp took out of a context
 */
public record OwnOutput(Predicate<String> isToolCommand, Predicate<String> isCutOrFolded) {
    private static final Pattern WORD = Pattern.compile("\\w+");

    /** Commands that print nothing, or only what the line itself says. */
    private static final Set<String> QUIET =
            Set.of("", "cd", "echo", "printf", "true", "pwd", "sleep", "set", "for", "done", "fi", "}");

    /** They run what a pipe brings. Any other program is taken for a filter, since a read-back must not be cut again. */
    private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash");

    private static final Pattern HERE_DOCUMENT =
            Pattern.compile("(?s)(?<!<)<<-? *+['\"]?(\\w++)['\"]?([^\\n]*+)(?:\\n.*?(?:\\n\\t*+\\1(?=\\n|\\z)|\\z))?");
    private static final Pattern COMMENT = Pattern.compile("(?m)(?:^|\\s)#[^\\n'\"#]*+$");
    private static final Pattern SUBSTITUTION = Pattern.compile("\\$\\([^()]*+\\)|`[^`]*+`");

    /** Takes the place of a command substitution, whose output becomes a word and is printed only by a command that prints that. */
    private static final String SUBSTITUTED = "\0";

    /** Whether these arguments of one of kcp's tools ask for something that kcp cut or folded. */
    public boolean readsBack(String arguments) {
        return WORD.matcher(arguments)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .filter(Originals::isId)
                .anyMatch(this::isTakenOut);
    }

    /** If the store cannot say, the doubt goes against the saving. */
    private boolean isTakenOut(String id) {
        try {
            return isCutOrFolded.test(id);
        } catch (StorageException _) {
            return true;
        }
    }

    /** Whether all that a shell line prints comes from kcp's tools, perhaps through filters such as {@code head}. */
    boolean isCommand(ToolCall call) {
        if (call.kind() != ToolCall.Kind.SHELL || !call.subject().contains("kcp")) {
            return false;
        }
        List<SimpleCommand> commands = SimpleCommand.parse(simplified(call.subject()));
        boolean anyOwn = false;
        boolean own = false;
        for (int n = 0; n < commands.size(); n++) {
            SimpleCommand command = commands.get(n);
            own = runsTool(command) || (own && isFilter(command));
            boolean printed = n + 1 == commands.size() || !commands.get(n + 1).piped();
            if (printed && !own && !isQuiet(command)) {
                return false;
            }
            anyOwn |= printed && own;
        }
        return anyOwn;
    }

    private static String simplified(String line) {
        String commands =
                COMMENT.matcher(HERE_DOCUMENT.matcher(line).replaceAll("$2")).replaceAll("");
        return SUBSTITUTION.matcher(commands).replaceAll(SUBSTITUTED);
    }

    private static boolean isFilter(SimpleCommand command) {
        return command.piped()
                && !SHELLS.contains(command.program())
                && !command.words().contains("xargs");
    }

    private static boolean isQuiet(SimpleCommand command) {
        boolean printsItsWords = command.program().matches("echo|printf");
        return QUIET.contains(command.program())
                && !(printsItsWords && command.words().stream().anyMatch(word -> word.contains(SUBSTITUTED)));
    }

    private boolean runsTool(SimpleCommand command) {
        return command.program().equals("kcp")
                && command.call().size() > 1
                && isToolCommand.test(command.call().get(1));
    }
}
