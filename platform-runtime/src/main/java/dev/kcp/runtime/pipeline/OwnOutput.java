package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.runtime.store.path.SimpleCommand;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Recognises what kcp itself returns, which is never cut again and counts as read back.
 *
 * @param isToolCommand whether {@code kcp WORD} runs a registered tool
 */
public record OwnOutput(Predicate<String> isToolCommand) {
    /** Commands that print nothing, or only what the line itself says. */
    private static final Set<String> QUIET =
            Set.of("", "cd", "echo", "printf", "true", "sleep", "set", "for", "done", "fi", "}");

    /** Whether all that a shell line prints comes from kcp's tools, perhaps through filters such as {@code head}. */
    boolean isCommand(ToolCall call) {
        if (call.kind() != ToolCall.Kind.SHELL || !call.subject().contains("kcp")) {
            return false;
        }
        List<SimpleCommand> commands = SimpleCommand.parse(call.subject());
        boolean anyOwn = false;
        boolean own = false;
        for (int n = 0; n < commands.size(); n++) {
            SimpleCommand command = commands.get(n);
            own = runsTool(command)
                    || (own && command.piped() && !command.words().contains("xargs"));
            boolean printed = n + 1 == commands.size() || !commands.get(n + 1).piped();
            if (printed && !own && !QUIET.contains(command.program())) {
                return false;
            }
            anyOwn |= printed && own;
        }
        return anyOwn;
    }

    private boolean runsTool(SimpleCommand command) {
        return command.program().equals("kcp")
                && command.call().size() > 1
                && isToolCommand.test(command.call().get(1));
    }
}
