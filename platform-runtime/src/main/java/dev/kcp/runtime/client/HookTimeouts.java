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
    static final HookTimeouts SESSION_START = new HookTimeouts(Duration.ofMillis(2_400), Duration.ofMillis(2_800));

    /** Clients give this hook a second and a half. */
    private static final HookTimeouts SESSION_END = new HookTimeouts(Duration.ofSeconds(1), Duration.ofSeconds(1));

    /** For the child that relays results. The hook at the call's end has just waited for the start. */
    static final HookTimeouts PERSISTENT = new HookTimeouts(Duration.ofMillis(100), Deadline.FOR_A_HOOK);

    /** An upgrade is to lose no hook, so one may sit through a daemon's end and the next one's start. */
    static final HookTimeouts IN_UPGRADE = new HookTimeouts(Duration.ofSeconds(10), Duration.ofSeconds(10));

    /** For {@code kcp hook --persistent}. Without the daemon, a fold would give way to a summary, which takes far longer than a start. */
    static HookTimeouts ofPersistent(String event) {
        return event.equals("Fold") ? new HookTimeouts(SESSION_START.forStart, Deadline.FOR_A_HOOK) : PERSISTENT;
    }

    /** For a process that is started for its payloads. */
    static HookTimeouts ofCommand(String event) {
        return switch (event) {
            case "SessionStart" -> SESSION_START;
            case "SessionEnd" -> SESSION_END;
            default -> new HookTimeouts(Deadline.FOR_A_HOOK, Deadline.FOR_A_HOOK);
        };
    }

    /**
     * For {@code kcp mcp}. The hooks before and after a call share one wait, which with {@link #PERSISTENT} is under a second.
     *
     * @param waited how long the hook before this call has taken; zero for any other hook
     */
    static HookTimeouts ofServer(Duration waited) {
        return new HookTimeouts(Duration.ofMillis(Math.max(10, 850 - waited.toMillis())), Deadline.FOR_A_HOOK);
    }
}
