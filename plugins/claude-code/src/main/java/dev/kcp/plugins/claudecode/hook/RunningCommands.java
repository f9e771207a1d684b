package dev.kcp.plugins.claudecode.hook;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.json.JsonValue;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.regex.Pattern;

/** The commands that hooks have announced and not yet seen end, so that the trap can tell which one its shell ran. In memory only. */
final class RunningCommands {
    /** A command that runs in the foreground. */
    record Running(Session session, ToolCall call) {}

    private static final int MAX_ENTRIES = 512;
    private static final Pattern QUOTING = Pattern.compile("['\"\\\\\\s]++");

    private final SequencedMap<String, Running> running = new LinkedHashMap<>();
    private final SequencedSet<String> backgroundTasks = new LinkedHashSet<>();

    synchronized void begin(Session session, ToolCall call) {
        if (call.kind() == ToolCall.Kind.SHELL
                && !new JsonValue(call.input()).get("run_in_background").isTrue()) {
            running.putLast(call.id(), new Running(session, call));
            if (running.size() > MAX_ENTRIES) {
                running.pollFirstEntry();
            }
        }
    }

    /** Takes the id of the task, if the command runs on in the background. */
    synchronized void end(ToolCall call, Optional<String> backgroundTask) {
        running.remove(call.id());
        backgroundTask.ifPresent(backgroundTasks::addLast);
        if (backgroundTasks.size() > MAX_ENTRIES) {
            backgroundTasks.removeFirst();
        }
    }

    /**
     * The foreground call that a shell is running. Its script ends in {@code eval} and the quoted command, so the two
     * are compared without their quoting.
     *
     * @param output the shell's output file, whose name is the task's id and whose folder is named for the session
     */
    Optional<Running> in(String script, Path output) {
        List<Running> newestFirst;
        synchronized (this) {
            boolean background = backgroundTasks.contains(
                    String.valueOf(output.getFileName()).replaceFirst("\\.output$", ""));
            newestFirst = background
                    ? List.of()
                    : List.copyOf(running.sequencedValues().reversed());
        }
        String bare = unquoted(script);
        return newestFirst.stream()
                .filter(candidate ->
                        bare.contains("eval" + unquoted(candidate.call().subject())))
                .max(Comparator.<Running>comparingInt(
                                candidate -> candidate.call().subject().length())
                        .thenComparing(candidate ->
                                output.toString().contains(candidate.session().id())));
    }

    private static String unquoted(String text) {
        return QUOTING.matcher(text).replaceAll("");
    }
}
