package dev.kcp.runtime.client;

import dev.kcp.runtime.base.Deadline;
import java.time.Duration;

/**
 * How long a hook waits. No plugin can be asked about this before a daemon runs.
 *
 * @param forStart for a daemon that is starting. The start goes on without the hook
 * @param forReply in all
 */
record HookTimeouts(Duration forStart, Duration forReply) {
    /** A session's start is where the daemon is usually started. With the JVM's own start, it waits under three seconds. */
    private static final HookTimeouts SESSION_START =
            new HookTimeouts(Duration.ofMillis(2_400), Duration.ofMillis(2_800));

    /** Clients give this hook a second and a half. */
    private static final HookTimeouts SESSION_END = new HookTimeouts(Duration.ofSeconds(1), Duration.ofSeconds(1));

    /** An upgrade is to lose no hook, so one may sit through a daemon's end and the next one's start. */
    static final HookTimeouts IN_UPGRADE = new HookTimeouts(Duration.ofSeconds(10), Duration.ofSeconds(10));

    /** For a process that is started for its payloads. */
    static HookTimeouts ofCommand(String event) {
        return switch (event) {
            case "SessionStart" -> SESSION_START;
            case "SessionEnd" -> SESSION_END;
            default -> new HookTimeouts(Deadline.FOR_A_HOOK, Deadline.FOR_A_HOOK);
        };
    }

    /** For a process that lasts a session. A tool call sends three hooks, which together wait less than a second for a start. */
    static HookTimeouts inSession(String event) {
        int millis = switch (event) {
            case "PreToolUse" -> 150;
            case "PostToolUse", "PostToolUseFailure" -> 300;
            case "UserPromptSubmit", "PreCompact", "Stop", "SubagentStop" -> 800;
            default -> 400;
        };
        return new HookTimeouts(Duration.ofMillis(millis), Deadline.FOR_A_HOOK);
    }
}
