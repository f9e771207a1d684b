package dev.kcp.plugins.codex.install;

import dev.kcp.api.install.Installation;
import dev.kcp.plugins.codex.client.HookCommand;
import java.util.List;
import java.util.Locale;

/**
 * One of the hooks that kcp registers. The client asks the user to trust a hook again whenever it changes.
 *
 * @param matcher the tools that it is for; empty for an event without tools
 */
record HookEntry(String event, String matcher, int timeoutSeconds) {
    /** The client allows a hook at the session's end three seconds at most. */
    static final List<HookEntry> ALL = List.of(
            new HookEntry("SessionStart", "", 10),
            new HookEntry("UserPromptSubmit", "", 10),
            new HookEntry("PreToolUse", "Bash", 10),
            new HookEntry("PostToolUse", "Bash|apply_patch", 10),
            new HookEntry("PreCompact", "", 10),
            new HookEntry("Stop", "", 10),
            new HookEntry("SubagentStop", "", 10),
            new HookEntry("SessionEnd", "", 3));

    static String command(Installation kcp) {
        return HookCommand.of(kcp.home(), kcp.launcher());
    }

    /** The event's name in the client's record of trusted hooks. */
    String label() {
        return event.replaceAll("(?<=[a-z])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    }
}
