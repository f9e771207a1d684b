package dev.kcp.plugins.claudecode.client;

import dev.kcp.api.hook.ToolCall;
import java.util.Set;
import java.util.regex.Pattern;

/** The results that no fold may replace, in a live session and in a replay. */
public final class PinnedResults {
    /** Their results are the user's answers, plans, skills, loaded tools and subagents' reports. */
    private static final Set<String> PINNED_TOOLS = Set.of(
            "AskUserQuestion",
            "EnterPlanMode",
            "ExitPlanMode",
            "Skill",
            "ToolSearch",
            "Agent",
            "Task",
            "TaskOutput",
            "AgentOutputTool",
            "SendMessage");

    /** How the client passes on the words with which the user refused a call. */
    private static final String REFUSAL = "The user doesn't want to";

    /** Files that hold instructions: the project's, a plan, and those of a skill, a rule or a command. */
    private static final Pattern INSTRUCTIONS =
            Pattern.compile("/(CLAUDE|AGENTS)\\.md$|/\\.claude/(plans|skills|plugins|rules|commands)/.*\\.md$");

    private PinnedResults() {}

    /** Whether a result must stay whole, as far as its call and its text tell. */
    public static boolean isPinned(ToolCall call, String text) {
        return PINNED_TOOLS.contains(call.tool())
                || (call.kind() == ToolCall.Kind.READ
                        && INSTRUCTIONS.matcher(call.subject()).find())
                || text.startsWith(REFUSAL);
    }
}
