package dev.kcp.plugins.example;

import dev.kcp.api.agent.Agent;
import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.HookInput;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.json.JsonValue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Answers the hooks of a made-up agent. It only translates: kcp cuts, stores, masks and counts. */
final class ChatAgent implements Agent {
    static final String NAME = "example-chat";

    private static final int MAX_CONTEXT = 4_000;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Optional<Hook> read(HookInput input) {
        JsonValue payload = input.payload();
        if (!payload.get("signal").text().equals("action_done")) {
            return Optional.empty();
        }
        Path folder = input.caller().folder().resolve(payload.get("dir").text());
        var session = new Session(payload.get("chat").text(), null, folder, null);
        int exitCode = (int) payload.get("code").number();
        var output = new Hook.Output(call(payload), payload.get("printed").text(), exitCode);
        return Optional.of(
                new Hook("action_done", session, ended(session, output), output, MAX_CONTEXT, ChatAgent::reply));
    }

    private static ToolCall call(JsonValue payload) {
        String action = payload.get("action").text();
        ToolCall.Kind kind = switch (action) {
            case "terminal" -> ToolCall.Kind.SHELL;
            case "open" -> ToolCall.Kind.READ;
            default -> ToolCall.Kind.OTHER;
        };
        String target = payload.get("target").text();
        return new ToolCall(payload.get("step").text(), action, Map.of("target", target), kind, target);
    }

    private static JsonValue reply(Hook.Answer answer) {
        JsonValue reply = JsonValue.EMPTY_OBJECT.with("aside", answer.context());
        return answer.replacement() == null ? reply : reply.with("show_instead", answer.replacement());
    }

    private static HookEvent ended(Session session, Hook.Output output) {
        boolean failed = output.exitCode() != 0;
        var result = new ToolResult(
                failed ? ToolResult.Status.FAILED : ToolResult.Status.SUCCEEDED,
                output.call().kind() == ToolCall.Kind.SHELL ? output.exitCode() : null,
                output.text(),
                Duration.ZERO,
                null);
        return failed
                ? new PostToolUseFailure(session, output.call(), result)
                : new PostToolUse(session, output.call(), result);
    }
}
