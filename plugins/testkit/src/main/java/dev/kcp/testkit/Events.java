package dev.kcp.testkit;

import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolOutput;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.hook.UserPromptSubmit;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;

/** Makes the hook events of one session, with what the runtime would fill in. Get one from {@link FakeContext#events}. */
public final class Events {
    private static final AtomicLong CALLS = new AtomicLong();

    private static final String OWN_PREFIX = "mcp__plugin_kcp_kcp__";

    // What Claude Code shows by itself.
    private static final int MAX_FAILURE_LENGTH = 10_000;
    private static final int MAX_BASH_LENGTH = 30_000;
    private static final int MAX_MCP_LENGTH = 50_000;
    private static final int PREVIEW_LENGTH = 2_200;

    private final Session session;
    private final InstantSource clock;

    Events(Session session, InstantSource clock) {
        this.session = session;
        this.clock = clock;
    }

    /** A call of any tool, with an id of its own. It has the kind and the subject that Claude Code's tool of that name has. */
    public static ToolCall call(String tool, Map<String, Object> input) {
        String id = "toolu_" + CALLS.incrementAndGet();
        BiFunction<ToolCall.Kind, String, ToolCall> of = (kind, field) -> input.get(field) instanceof String subject
                ? new ToolCall(id, tool, input, kind, subject)
                : new ToolCall(id, tool, input);
        return switch (tool) {
            case "Read" -> of.apply(ToolCall.Kind.READ, "file_path");
            case "Grep" -> of.apply(ToolCall.Kind.SEARCH, "pattern");
            case "Edit", "MultiEdit", "Write" -> of.apply(ToolCall.Kind.EDIT, "file_path");
            case "NotebookEdit" -> of.apply(ToolCall.Kind.EDIT, "notebook_path");
            case "WebFetch" -> of.apply(ToolCall.Kind.FETCH, "url");
            case String own
            when own.startsWith(OWN_PREFIX) ->
                new ToolCall(id, tool, input, ToolCall.Kind.KCP, own.substring(OWN_PREFIX.length()));
            case String other when other.startsWith("mcp__") -> new ToolCall(id, tool, input, ToolCall.Kind.MCP, "");
            default -> new ToolCall(id, tool, input);
        };
    }

    /** A call of Bash, with an id of its own. */
    public static ToolCall bash(String command) {
        return call("Bash", Map.of("command", command));
    }

    /** Where these events happen. */
    public Session session() {
        return session;
    }

    /** The events of another session, or of a subagent. */
    public Events in(Session other) {
        return new Events(other, clock);
    }

    /** The start of a context, such as {@code startup} or {@code compact}. */
    public SessionStart start(String source) {
        return new SessionStart(session, source);
    }

    /** A prompt of the user's. */
    public UserPromptSubmit prompt(String text) {
        return new UserPromptSubmit(session, text);
    }

    /** A call that is about to run. */
    public PreToolUse before(ToolCall call) {
        return new PreToolUse(session, call);
    }

    /** A call's output, as the first stage gets it. */
    public ToolOutput output(ToolCall call, String text, int exitCode) {
        int maxLength = call.kind() == ToolCall.Kind.SHELL
                ? MAX_BASH_LENGTH
                : call.tool().startsWith("mcp__") ? MAX_MCP_LENGTH : Integer.MAX_VALUE;
        int baseline = exitCode != 0
                ? Math.min(text.length(), MAX_FAILURE_LENGTH)
                : text.length() > maxLength ? PREVIEW_LENGTH : text.length();
        return new ToolOutput(session, call, text, text, exitCode, baseline, clock.instant());
    }

    /** The end of a call: a {@link PostToolUse} for the exit code 0, and otherwise a {@link PostToolUseFailure}. */
    public HookEvent after(ToolCall call, String text, int exitCode) {
        var result = new ToolResult(
                exitCode == 0 ? ToolResult.Status.SUCCEEDED : ToolResult.Status.FAILED,
                call.kind() == ToolCall.Kind.SHELL ? exitCode : null,
                text,
                Duration.ZERO,
                null);
        return exitCode == 0 ? new PostToolUse(session, call, result) : new PostToolUseFailure(session, call, result);
    }
}
