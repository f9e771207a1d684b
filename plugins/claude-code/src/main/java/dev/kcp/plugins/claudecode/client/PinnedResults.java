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

    /** How the client begins a refusal, which may go on with the user's words. */
    private static final Pattern REFUSAL =
            Pattern.compile("The user doesn't want to|Permission for this (tool use|action) ");

    /** The client's notes that a file now differs from what the model wrote into it. */
    private static final Pattern EDIT_NOTE =
            Pattern.compile("The user modified your proposed|the file had been modified on disk");

    /** Files that hold instructions: the project's, a plan, and those of a skill, a rule or a command. */
    private static final Pattern INSTRUCTIONS = Pattern.compile(
            "/(CLAUDE|CLAUDE\\.local|AGENTS)\\.md$|/\\.claude/(plans|skills|plugins|rules|commands)/.*\\.md$");

    private PinnedResults() {}

    /** Whether a result must stay whole, as far as its call and its text tell. */
    public static boolean isPinned(ToolCall call, String text) {
        return PINNED_TOOLS.contains(call.tool())
                || (call.kind() == ToolCall.Kind.READ
                        && INSTRUCTIONS.matcher(call.subject()).find())
                || (call.kind() == ToolCall.Kind.EDIT && EDIT_NOTE.matcher(text).find())
                || REFUSAL.matcher(text).lookingAt();
    }
}
