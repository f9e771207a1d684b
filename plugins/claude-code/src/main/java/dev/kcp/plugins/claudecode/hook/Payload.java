package dev.kcp.plugins.claudecode.hook;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.agent.Hook;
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
import dev.kcp.api.json.JsonSyntaxException;
import dev.kcp.api.json.JsonValue;
import dev.kcp.plugins.claudecode.client.ToolNames;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the client sends to a hook. An absent field reads as empty. */
public record Payload(JsonValue json) {
    /** The client turns longer context into a path and a preview. */
    private static final int MAX_CONTEXT_CHARS = 10_000;

    private static final Pattern EXIT_CODE = Pattern.compile("Exit code (\\d{1,9})\\n?");

    /**
     * The text of a failed call.
     *
     * @param exitCode null unless it was a command that ended with one
     */
    public record Failure(@Nullable Integer exitCode, String text) {}

    /** From the arguments of {@code kcp_hook}, where the client has written each object as a JSON string. */
    static Payload ofArguments(JsonValue arguments, JsonValue.Parser parser) {
        JsonValue json = arguments;
        for (String name : List.of("tool_input", "tool_response", "context_window")) {
            JsonValue value = decode(arguments.get(name).text(), parser);
            // An MCP tool's response may be a real string, which only looks like JSON.
            boolean isText = name.equals("tool_response")
                    && ToolNames.isMcp(arguments.get("tool_name").text())
                    && (value.items().isEmpty() || !value.items().getFirst().has("type"));
            json = value.raw() == null || isText ? json : json.with(name, value);
        }
        return new Payload(json);
    }

    String event() {
        return text("hook_event_name");
    }

    public ToolCall call() {
        return ToolNames.call(text("tool_use_id"), text("tool_name"), json.get("tool_input"));
    }

    ToolResponse response() {
        return new ToolResponse(text("tool_name"), json.get("tool_response"));
    }

    public Failure failure() {
        String error = text("error");
        Matcher code = EXIT_CODE.matcher(error);
        return call().kind() == ToolCall.Kind.SHELL && code.lookingAt()
                ? new Failure(Integer.valueOf(code.group(1)), error.substring(code.end()))
                : new Failure(null, error);
    }

    Session session(Path callersFolder) {
        String agent = text("agent_id");
        String transcript = text("transcript_path");
        return new Session(
                text("session_id"),
                agent.isEmpty() ? null : agent,
                callersFolder.resolve(text("cwd")),
                transcript.isEmpty() ? null : Path.of(transcript));
    }

    /** The payload in kcp's terms. */
    public Hook toHook(Session session, OutputFiles files) {
        return switch (event()) {
            case "SessionStart" -> hook(session, new SessionStart(session, text("source")), MAX_CONTEXT_CHARS);
            case "UserPromptSubmit" -> hook(session, new UserPromptSubmit(session, text("prompt")), MAX_CONTEXT_CHARS);
            case "PreToolUse" -> hook(session, new PreToolUse(session, call()), MAX_CONTEXT_CHARS);
            case "PostToolUse" -> afterSuccess(session, files);
            case "PostToolUseFailure" -> afterFailure(session);
            case "PreCompact" -> hook(session, new PreCompact(session), 0);
            case "Stop", "SubagentStop" -> hook(session, new Stop(session), 0);
            case "SessionEnd" -> hook(session, new SessionEnd(session), 0);
            // Newer clients have more events.
            default -> hook(session, null, 0);
        };
    }

    private Hook afterSuccess(Session session, OutputFiles files) {
        ToolCall call = call();
        ToolResponse response = response();
        ToolResult.Status status = response.status();
        String text = response.text().orElse("");
        Optional<Path> saved = response.savedTo();
        Optional<Path> file = saved.flatMap(files::check);
        boolean replaceable =
                status != ToolResult.Status.BACKGROUND && !text.isEmpty() && saved.isPresent() == file.isPresent();
        Integer exitCode = call.kind() == ToolCall.Kind.SHELL && status == ToolResult.Status.SUCCEEDED
                ? response.exitCode()
                : null;
        return hook(
                new PostToolUse(session, call, result(status, exitCode, text)),
                new Hook.Output(
                        call,
                        text,
                        file.orElse(null),
                        0,
                        saved.isPresent() ? Baseline.PREVIEW_CHARS : Baseline.of(call, false, text.length()),
                        replaceable
                                ? ""
                                : "no stage is offered the output, since it has no text that kcp can replace"));
    }

    private Hook afterFailure(Session session) {
        ToolCall call = call();
        Failure failure = failure();
        ToolResult.Status status =
                json.get("is_interrupt").isTrue() ? ToolResult.Status.INTERRUPTED : ToolResult.Status.FAILED;
        return hook(
                new PostToolUseFailure(session, call, result(status, failure.exitCode(), failure.text())),
                new Hook.Output(
                        call,
                        failure.text(),
                        null,
                        requireNonNullElse(failure.exitCode(), 1),
                        Baseline.of(call, true, failure.text().length()),
                        "no hook can replace a failure's output"
                                + (failure.exitCode() == null
                                        ? ""
                                        : "; 'kcp filter --exit-code 1' shows what the trap leaves of it")));
    }

    private ToolResult result(ToolResult.Status status, @Nullable Integer exitCode, String text) {
        return new ToolResult(
                status,
                exitCode,
                text,
                Duration.ofMillis(json.get("duration_ms").number()),
                null,
                (int) json.get("context_window").get("context_window_size").number());
    }

    private Hook hook(Session session, @Nullable HookEvent event, int maxContext) {
        return new Hook(event(), session, event, null, maxContext, new HookReply(event(), response()));
    }

    private Hook hook(HookEvent event, Hook.Output output) {
        return new Hook(event(), event.session(), event, output, MAX_CONTEXT_CHARS, new HookReply(event(), response()));
    }

    private String text(String field) {
        return json.get(field).text();
    }

    private static JsonValue decode(String text, JsonValue.Parser parser) {
        try {
            return text.startsWith("{") || text.startsWith("[") ? parser.parse(text) : JsonValue.NULL;
        } catch (JsonSyntaxException _) {
            return JsonValue.NULL;
        }
    }
}
