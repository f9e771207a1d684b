package dev.kcp.plugins.codex.hook;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.PreCompact;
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
import dev.kcp.plugins.codex.client.Content;
import dev.kcp.plugins.codex.client.Patch;
import dev.kcp.plugins.codex.transcript.Messages;
import dev.kcp.support.HookProbe;
import dev.kcp.support.HookReply;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts the client's payloads in kcp's terms. */
public record HookReader(JsonValue.Parser json) {
    /** The client moves context of over 2,500 tokens to a file. */
    private static final int MAX_CONTEXT_CHARS = 8_000;

    private static final String OBSTACLE = "Codex takes no replacement that keeps a call's exit code and success";

    /** Empty if the payload is not in the client's shape. */
    public Optional<Hook> read(HookInput input) {
        JsonValue payload = input.payload();
        String name = payload.get("hook_event_name").text();
        if (name.isEmpty()) {
            return Optional.empty();
        }
        Session session = session(input);
        return Optional.of(
                switch (name) {
                    case "SessionStart" ->
                        withContext(
                                name,
                                new SessionStart(session, payload.get("source").text()),
                                null);
                    case "UserPromptSubmit" ->
                        withContext(
                                name,
                                new UserPromptSubmit(
                                        session,
                                        Messages.request(payload.get("prompt").text())),
                                null);
                    case "PreToolUse" -> withContext(name, new PreToolUse(session, call(payload, session)), null);
                    case "PostToolUse" -> afterCall(name, payload, session);
                    case "PreCompact" -> withoutContext(name, session, new PreCompact(session));
                    case "Stop", "SubagentStop" -> withoutContext(name, session, new Stop(session));
                    case "SessionEnd" -> withoutContext(name, session, new SessionEnd(session));
                    case HookProbe.EVENT -> HookProbe.answer(session);
                    default -> withoutContext(name, session, null);
                });
    }

    /** The client sends this event for every command that ends, and for other calls only if they succeed. */
    private Hook afterCall(String name, JsonValue payload, Session session) {
        ToolCall call = call(payload, session);
        JsonValue response = payload.get("tool_response");
        String text = Content.text(response);
        if (call.kind() != ToolCall.Kind.SHELL) {
            return ended(name, session, call, text, response.get("isError").isTrue() ? 1 : 0, Duration.ZERO);
        }
        // Without an exit code no event is raised, since either outcome might be wrong.
        return Optional.ofNullable(session.transcript())
                .flatMap(rollout -> new RolloutTail(json).command(rollout, call.id()))
                .map(item -> ended(
                        name,
                        session,
                        call,
                        text,
                        (int) item.get("exit_code").number(),
                        duration(item.get("duration"))))
                .orElseGet(() -> withoutContext(name, session, null));
    }

    private static Hook ended(String name, Session session, ToolCall call, String text, int code, Duration duration) {
        var result = new ToolResult(
                code == 0 ? ToolResult.Status.SUCCEEDED : ToolResult.Status.FAILED,
                call.kind() == ToolCall.Kind.SHELL ? Integer.valueOf(code) : null,
                text,
                duration,
                null);
        return withContext(
                name,
                code == 0 ? new PostToolUse(session, call, result) : new PostToolUseFailure(session, call, result),
                new Hook.Output(call, text, code).blockedBy(OBSTACLE));
    }

    private static Duration duration(JsonValue duration) {
        return Duration.ofSeconds(
                duration.get("secs").number(), duration.get("nanos").number());
    }

    /** A patch in a command line runs no shell, and the client sends hooks of their own for the edit. */
    private static ToolCall call(JsonValue payload, Session session) {
        String id = payload.get("tool_use_id").text();
        String tool = payload.get("tool_name").text();
        JsonValue input = payload.get("tool_input");
        String command = input.get("command").text();
        if (tool.equals("Bash")
                && !command.isEmpty()
                && Patch.inCommand(command).isEmpty()) {
            return new ToolCall(id, tool, input.fields(), ToolCall.Kind.SHELL, command);
        }
        if (tool.equals(Patch.TOOL)) {
            String file = new Patch(command, session.folder().toString())
                    .files().stream().findFirst().orElse("");
            return new ToolCall(id, tool, input.fields(), ToolCall.Kind.EDIT, file);
        }
        return new ToolCall(id, tool, input.fields(), ToolCall.Kind.OTHER, "");
    }

    private static Session session(HookInput input) {
        JsonValue payload = input.payload();
        try {
            return new Session(
                    payload.get("session_id").text(),
                    payload.get("agent_id").string().orElse(null),
                    input.caller().folder().resolve(payload.get("cwd").text()),
                    payload.get("agent_transcript_path")
                            .string()
                            .or(() -> payload.get("transcript_path").string())
                            .filter(path -> !path.isEmpty() && input.channel() != HookInput.Channel.UNTRUSTED)
                            .map(Path::of)
                            .orElse(null));
        } catch (InvalidPathException e) {
            throw new BadInputException("it has a bad path: " + e.getReason());
        }
    }

    private static Hook withContext(String name, HookEvent event, Hook.@Nullable Output output) {
        return new Hook(name, event.session(), event, output, MAX_CONTEXT_CHARS, new HookReply(name));
    }

    private static Hook withoutContext(String name, Session session, @Nullable HookEvent event) {
        return new Hook(name, session, event, null, 0, new HookReply(name));
    }
}
