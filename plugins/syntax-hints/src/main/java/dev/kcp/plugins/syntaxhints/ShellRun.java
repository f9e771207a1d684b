package dev.kcp.plugins.syntaxhints;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.text.Ansi;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.ShellLine;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A shell line that has ended.
 *
 * @param typed the line as the agent wrote it
 */
record ShellRun(Session session, String typed, ShellLine line, ToolResult result) {
    private static final int MAX_COMMANDS = 20;

    /** A usage error is at one end of the output: it comes at once, but other commands may have printed before it. */
    private static final int CHARS_AT_EACH_END = 3_000;

    private static final Set<String> SETUP_COMMANDS =
            Set.of("cd", "pushd", "export", "source", ".", "set", "echo", "true");

    private static final Pattern ALARM =
            Pattern.compile("(?i)\\W{0,4}(?:error|fatal|unknown|unrecogni[sz]ed|invalid|usage)\\b");

    boolean failed() {
        return result.status() == ToolResult.Status.FAILED;
    }

    /** Whether a command may have failed. After {@code | head}, {@code ;} or {@code ||} the exit code is another's. */
    boolean mayHaveFailed() {
        return failed()
                || line.pipelines().stream().anyMatch(pipeline -> pipeline.size() > 1)
                || working().size() > 1
                || typed.contains("||")
                || typed.contains("$?");
    }

    List<Command> commands() {
        return line.commands().stream()
                .filter(command -> !SETUP_COMMANDS.contains(command.program()))
                .limit(MAX_COMMANDS)
                .toList();
    }

    /** The pipelines that do more than change the folder or print a heading. */
    List<List<Command>> working() {
        return line.pipelines().stream()
                .filter(pipeline -> pipeline.size() > 1
                        || !SETUP_COMMANDS.contains(pipeline.getFirst().program()))
                .toList();
    }

    /** The two ends of the output. */
    String ends() {
        String text = result.text();
        String ends = text.length() <= 2 * CHARS_AT_EACH_END
                ? text
                : text.substring(0, CHARS_AT_EACH_END) + "\n" + text.substring(text.length() - CHARS_AT_EACH_END);
        return Ansi.strip(ends);
    }

    /** Whether a line of the output may be this command's own complaint, and not text from a file or another program. */
    boolean mayBeComplaint(Command command, String output) {
        int colon = output.indexOf(':');
        String speaker = colon < 0 ? "" : output.substring(0, colon);
        List<List<Command>> working = working();
        boolean leads = working.size() == 1 && working.getFirst().getFirst().equals(command);
        // An everyday command names itself when it complains, and otherwise prints what files hold.
        boolean unsigned = !Command.EVERYDAY.contains(command.program())
                || command.program().matches("git|gh");
        return speaker.equals(command.program())
                || speaker.endsWith("/" + command.program())
                || speaker.startsWith(command.program() + " ")
                || (failed() && leads)
                || (unsigned && (failed() || ALARM.matcher(output).lookingAt()));
    }
}
