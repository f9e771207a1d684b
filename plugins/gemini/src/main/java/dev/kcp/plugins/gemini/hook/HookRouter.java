package dev.kcp.plugins.gemini.hook;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreToolUse;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionEnd;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.Stop;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.hook.UserPromptSubmit;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.plugins.gemini.client.Content;
import dev.kcp.plugins.gemini.client.ShellResult;
import dev.kcp.support.HookProbe;
import dev.kcp.support.HookReply;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Puts the client's payloads in kcp's terms. */
public final class HookRouter {
    /** The client sets no limit of its own. */
    private static final int MAX_CONTEXT_CHARS = 10_000;

    /** The default of {@code tools.truncateToolOutputThreshold}. */
    private static final int MAX_SHOWN_CHARS = 40_000;

    private static final String NO_REPLACEMENT =
            "Gemini CLI takes a replacement only as an error, or from another tool that may need approval";

    private final OpenCalls open = new OpenCalls();

    /** Empty if the payload is not in the client's shape. */
    public Optional<Hook> read(HookInput input) {
        JsonValue payload = input.payload();
        String name = payload.get("hook_event_name").string().orElse("");
        if (name.isEmpty()) {
            return Optional.empty();
        }
        Session session = session(input);
        OpenCalls calls = input.channel() == HookInput.Channel.TRACE ? new OpenCalls() : open;
        return Optional.of(
                switch (name) {
                    case "SessionStart" ->
                        hook(
                                name,
                                session,
                                new SessionStart(session, payload.get("source").text()),
                                MAX_CONTEXT_CHARS);
                    case "BeforeAgent" ->
                        hook(
                                name,
                                session,
                                new UserPromptSubmit(session, Content.prompt(payload.get("prompt"))),
                                MAX_CONTEXT_CHARS);
                    case "BeforeTool" -> beforeTool(name, session, payload, calls);
                    case "AfterTool" -> afterTool(name, session, payload, calls);
                    case "AfterAgent" -> hook(name, session, new Stop(session), 0);
                    case "SessionEnd" -> {
                        calls.endAll(session);
                        yield hook(name, session, new SessionEnd(session), 0);
                    }
                    case HookProbe.EVENT -> HookProbe.answer(session);
                    // PreCompress is among these: it fires before every request, whether or not a summary follows.
                    default -> hook(name, session, null, 0);
                });
    }

    private static Hook beforeTool(String name, Session session, JsonValue payload, OpenCalls calls) {
        ToolCall call = ToolCalls.of(newId(), payload);
        return new Hook(name, session, new PreToolUse(session, call), null, MAX_CONTEXT_CHARS / 2, answer -> {
            calls.begin(session, call, answer.context());
            return JsonValue.EMPTY_OBJECT;
        });
    }

    private static Hook afterTool(String name, Session session, JsonValue payload, OpenCalls calls) {
        ToolCall unmatched = ToolCalls.of(newId(), payload);
        Optional<OpenCalls.Open> begun = calls.end(session, unmatched);
        ToolCall call = begun.map(OpenCalls.Open::call).orElse(unmatched);
        String held = begun.map(OpenCalls.Open::context).orElse("");

        ToolResult result = result(call, payload.get("tool_response"));
        boolean failed =
                result.status() == ToolResult.Status.FAILED || result.status() == ToolResult.Status.INTERRUPTED;
        Integer exitCode = result.exitCode();
        return new Hook(
                name,
                session,
                failed ? new PostToolUseFailure(session, call, result) : new PostToolUse(session, call, result),
                new Hook.Output(
                        call,
                        result.text(),
                        exitCode != null ? exitCode : failed ? 1 : 0,
                        Math.min(result.text().length(), MAX_SHOWN_CHARS),
                        null,
                        NO_REPLACEMENT),
                MAX_CONTEXT_CHARS - held.length(),
                new HookReply(name, held));
    }

    private static ToolResult result(ToolCall call, JsonValue response) {
        String text = Content.output(Content.text(response.get("llmContent")));
        boolean isError = response.has("error");
        if (call.kind() == ToolCall.Kind.SHELL) {
            ShellResult shell =
                    ShellResult.parse(text, response.get("returnDisplay").text());
            if (shell.failed() || !isError) {
                return new ToolResult(shell.status(), shell.exitCode(), shell.output(), Duration.ZERO, null);
            }
        }
        return isError
                ? new ToolResult(
                        ToolResult.Status.FAILED,
                        null,
                        response.get("error").get("message").string().orElse(text),
                        Duration.ZERO,
                        null)
                : new ToolResult(ToolResult.Status.SUCCEEDED, null, text, Duration.ZERO, null);
    }

    private static Session session(HookInput input) {
        JsonValue payload = input.payload();
        String transcript = payload.get("transcript_path").text();
        try {
            return new Session(
                    payload.get("session_id").text(),
                    null,
                    input.caller().folder().resolve(payload.get("cwd").text()),
                    transcript.isEmpty() ? null : Path.of(transcript));
        } catch (InvalidPathException e) {
            throw new BadInputException("it has a bad path: " + e.getReason());
        }
    }

    private static Hook hook(String name, Session session, @Nullable HookEvent event, int maxContext) {
        return new Hook(name, session, event, null, maxContext, new HookReply(name));
    }

    private static String newId() {
        return "gemini-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    }
}
