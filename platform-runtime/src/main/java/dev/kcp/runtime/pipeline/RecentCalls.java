package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.runtime.base.token.Sample;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.regex.Pattern;

/** What the hooks have said about the latest calls, for the trap and the MCP server, which are not told. In memory only. */
public final class RecentCalls {
    /** A Bash call that has begun in the foreground and not ended. */
    record Running(Session session, ToolCall call) {}

    /** A cut that no hook has shown to have reached the model yet. */
    record EarlyCut(Sample original, List<StageLog.Change> changes) {}

    private static final int REMEMBERED = 512;
    private static final Pattern QUOTING = Pattern.compile("['\"\\\\\\s]++");

    private final SequencedMap<String, Session> sessions = new LinkedHashMap<>();
    private final SequencedMap<String, Running> running = new LinkedHashMap<>();
    private final SequencedMap<String, Boolean> backgroundTasks = new LinkedHashMap<>();
    private final SequencedMap<String, EarlyCut> earlyCuts = new LinkedHashMap<>();

    final RereadDetector secondLooks = new RereadDetector();

    synchronized void begin(Session session, ToolCall call) {
        remember(sessions, call.id(), session);
        if (call.bashCommand().isPresent()
                && !String.valueOf(call.input().get("run_in_background")).equals("true")) {
            remember(running, call.id(), new Running(session, call));
        }
    }

    synchronized void end(ToolCall call) {
        running.remove(call.id());
    }

    synchronized void noteBackgroundTask(String id) {
        remember(backgroundTasks, id, true);
    }

    /** The session that made a call. The MCP server's own idea of it goes stale after {@code /clear}. */
    public synchronized Optional<Session> sessionOf(String toolUseId) {
        return Optional.ofNullable(sessions.get(toolUseId));
    }

    /**
     * The foreground call that a shell is running. Its script ends in {@code eval} and the quoted command, so the two
     * are compared without their quoting.
     *
     * @param output the shell's output file, whose name is the task's id and whose folder is named for the session
     */
    Optional<Running> runningIn(String script, Path output) {
        List<Running> newestFirst;
        synchronized (this) {
            boolean background = backgroundTasks.containsKey(
                    String.valueOf(output.getFileName()).replaceFirst("\\.output$", ""));
            newestFirst = background
                    ? List.of()
                    : List.copyOf(running.sequencedValues().reversed());
        }
        String bare = unquoted(script);
        return newestFirst.stream()
                .filter(candidate -> bare.contains("eval" + unquoted(command(candidate.call()))))
                .max(Comparator.<Running>comparingInt(
                                candidate -> command(candidate.call()).length())
                        .thenComparing(candidate ->
                                output.toString().contains(candidate.session().id())));
    }

    synchronized void noteEarlyCut(ToolCall call, String originalId, EarlyCut cut) {
        remember(earlyCuts, originalId + command(call).hashCode(), cut);
    }

    /** If the output was cut for this very command. */
    synchronized Optional<EarlyCut> earlyCut(ToolCall call, String originalId) {
        return Optional.ofNullable(earlyCuts.get(originalId + command(call).hashCode()));
    }

    private static String command(ToolCall call) {
        return call.bashCommand().orElse("");
    }

    private static String unquoted(String text) {
        return QUOTING.matcher(text).replaceAll("");
    }

    /** Keeps the latest entries of a map. */
    static <V> void remember(SequencedMap<String, V> map, String key, V value) {
        map.putLast(key, value);
        if (map.size() > REMEMBERED) {
            map.pollFirstEntry();
        }
    }
}
