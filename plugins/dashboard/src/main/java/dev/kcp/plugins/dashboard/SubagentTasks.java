package dev.kcp.plugins.dashboard;

import dev.kcp.api.transcript.SessionCatalog;
import java.util.List;

/** Tells which call started which subagent. The archive keeps no ids of calls, but a subagent's first prompt is one of the call's arguments. */
record SubagentTasks(List<Task> tasks) {
    record Task(String subagent, String prompt) {}

    static SubagentTasks read(SessionCatalog catalog, List<SessionCatalog.About> subagents) {
        return new SubagentTasks(subagents.stream()
                .flatMap(subagent -> catalog.part(subagent, 1).stream()
                        .filter(block -> block.kind() == SessionCatalog.Kind.PROMPT)
                        .limit(1)
                        .map(block -> new Task(subagent.id(), block.text().strip())))
                .toList());
    }

    /** Takes a call whose arguments each follow their name on a line. Subagents that had the very same task are all returned. */
    List<String> startedBy(String call) {
        String lines = call + "\n";
        List<Task> given = tasks.stream()
                .filter(task -> lines.contains(": " + task.prompt() + "\n"))
                .toList();
        // One task may be the first lines of another.
        int longest =
                given.stream().mapToInt(task -> task.prompt().length()).max().orElse(0);
        return given.stream()
                .filter(task -> task.prompt().length() == longest)
                .map(Task::subagent)
                .toList();
    }
}
