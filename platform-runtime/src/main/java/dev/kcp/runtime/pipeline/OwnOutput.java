package dev.kcp.runtime.pipeline;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.runtime.plugin.tool.BoundTool;
import java.util.regex.Pattern;

/** Recognises what kcp itself returns, which is never cut again and counts as read back. */
final class OwnOutput {
    private static final Pattern READS_BACK = Pattern.compile(
            "(?:^|[\\s;&|(/`])kcp['\"]?\\s+(?:show|search|events|session|list|history|agents|hint|analyze|read-chunks|sources|execute|fetch|context-status|knowledge)(?![\\w-])");

    private OwnOutput() {}

    static boolean isTool(ToolCall call) {
        return call.tool().startsWith(BoundTool.CLIENT_PREFIX) || call.tool().startsWith("mcp__kcp__");
    }

    static boolean isCommand(ToolCall call) {
        return call.bashCommand()
                .filter(command ->
                        command.contains("kcp") && READS_BACK.matcher(command).find())
                .isPresent();
    }
}
