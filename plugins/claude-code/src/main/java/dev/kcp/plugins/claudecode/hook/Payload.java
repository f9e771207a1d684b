package dev.kcp.plugins.claudecode.hook;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.HookEvent;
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
import org.jspecify.annotations.Nullable;

/** What the client sends to a hook. An absent field reads as empty. */
public record Payload(JsonValue json) {
    /** The client turns longer context into a path and a preview. */
    public static final int MAX_CONTEXT_CHARS = 10_000;

    private static final String NO_TEXT = "no stage is offered the output, since it has no text that kcp can replace";

    /** From the arguments of {@code kcp_hook}, where the client has written each object as a JSON string. */
    public static Payload ofArguments(JsonValue arguments, JsonValue.Parser parser) {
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

    public String event() {
        return text("hook_event_name");
    }

    public ToolCall call() {
        return ToolNames.call(text("tool_use_id"), text("tool_name"), json.get("tool_input"));
    }

    ToolResponse response() {
        return new ToolResponse(text("tool_name"), json.get("tool_response"));
    }

    public Failure failure() {
        return Failure.of(call(), text("error"));
    }

    /** Takes a PostToolUse or a PostToolUseFailure. */
    public CallEnd end(Session session) {
        ToolCall call = call();
        ToolResult.Status status;
        Integer exitCode;
        if (isFailure()) {
            status = json.get("is_interrupt").isTrue() ? ToolResult.Status.INTERRUPTED : ToolResult.Status.FAILED;
            exitCode = failure().exitCode();
        } else {
            status = response().status();
            exitCode = call.kind() == ToolCall.Kind.SHELL && status == ToolResult.Status.SUCCEEDED
                    ? response().exitCode()
                    : null;
        }
        return new CallEnd(
                session,
                call,
                status,
                exitCode,
                Duration.ofMillis(json.get("duration_ms").number()),
                (int) json.get("context_window").get("context_window_size").number());
    }

    public boolean isFailure() {
        return event().equals("PostToolUseFailure");
    }

    /** What the client has to say after a command's output, such as that it has reset the shell's folder. */
    public String afterword() {
        return response().json().get("stderr").text().strip();
    }

    public Session session(Path callersFolder) {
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
            case "PostToolUseFailure" -> afterFailure(session, null);
            case "PreCompact" -> hook(session, new PreCompact(session), 0);
            case "Stop", "SubagentStop" -> hook(session, new Stop(session), 0);
            case "SessionEnd" -> hook(session, new SessionEnd(session), 0);
            // Newer clients have more events.
            default -> hook(session, null, 0);
        };
    }

    /** Takes the whole output, if the payload has the client's cut of it and it was held. */
    public Hook afterFailure(Session session, Hook.@Nullable Source whole) {
        CallEnd end = end(session);
        Failure failure = failure();
        return hook(
                end.event(true, failure.text()),
                failure.output(end.call(), whole)
                        .blockedBy("no settings hook can replace a failure's output"
                                + (failure.exitCode() == null
                                        ? ""
                                        : "; 'kcp filter --exit-code 1' shows what the mod leaves of it")));
    }

    private Hook afterSuccess(Session session, OutputFiles files) {
        CallEnd end = end(session);
        ToolCall call = end.call();
        String text = response().text().orElse("");
        Optional<Path> saved = response().savedTo();
        Optional<Path> file = saved.flatMap(files::check);
        boolean replaceable = end.status() != ToolResult.Status.BACKGROUND
                && !text.isEmpty()
                && saved.isPresent() == file.isPresent();
        return hook(
                end.event(false, text),
                new Hook.Output(
                        call,
                        text,
                        0,
                        saved.isPresent() ? Baseline.PREVIEW_CHARS : Baseline.of(call, false, text.length()),
                        // The client shortens a replacement that is too long by itself.
                        file.filter(_ -> replaceable)
                                .map(path -> new Hook.Part(Hook.Source.of(path), Integer.MAX_VALUE))
                                .orElse(null),
                        replaceable ? "" : NO_TEXT));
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
