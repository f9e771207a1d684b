package dev.kcp.plugins.claudecode.hook;

import dev.kcp.api.config.Setting;

/** The keys of {@code config.yaml} that say what the hooks do. */
public final class HookSettings {
    public static final Setting<Boolean> SHORTEN_FAILURES =
            Setting.flag("hooks.shorten_failures", true, "Shorten failing commands too");
    public static final Setting<Boolean> STATUS_LINE = Setting.flag(
            "hooks.status_line",
            true,
            "Show a line in Claude Code with the session's saving, or that kcp is not working");

    public static final Setting<Boolean> DEFER_TOOLS = Setting.flag(
            "hooks.defer_tools",
            true,
            "Leave the schemas of tools that your recent sessions never called to ToolSearch");

    private HookSettings() {}
}
