package dev.kcp.plugins.capture;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Permissions;
import java.nio.file.Path;

/** Refuses, with a {@link BadInputException}, what the agent would refuse or ask about if its own tools did it. */
record PermissionCheck(Permissions permissions) {
    /** Linux takes 128 KB in one argument. */
    private static final int MAX_COMMAND_CHARS = 100_000;

    private static final String WAY_OUT = "; go on without it, or ask the user to change the rule";

    void checkRun(String command) {
        if (command.isBlank() || command.length() > MAX_COMMAND_CHARS) {
            throw new BadInputException("a command has 1 to " + Text.count(MAX_COMMAND_CHARS, "character")
                    + "; a longer one belongs in a script");
        }
        permissions.sandbox().ifPresent(source -> {
            throw new BadInputException("not run: the Bash sandbox is on in " + source
                    + ", and kcp would run outside it; the Bash tool can run the command");
        });
        permissions.refusing(ToolCall.shell(command)).ifPresent(rule -> {
            throw new BadInputException("not run: the command falls under the permission rule " + rule + WAY_OUT);
        });
    }

    void checkRead(Path file) {
        permissions.refusing(ToolCall.read(file.toString())).ifPresent(rule -> {
            throw new BadInputException("refused: " + Text.oneLine(file.toString(), 300)
                    + " falls under the permission rule " + rule + WAY_OUT);
        });
    }
}
