package dev.kcp.plugins.claudecode.mod;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.ContextState;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.FoldCheck;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.json.JsonValue;
import dev.kcp.plugins.claudecode.client.PinnedResults;
import dev.kcp.plugins.claudecode.client.ToolNames;
import dev.kcp.plugins.claudecode.hook.Payload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code FoldCheck} and {@code Fold}, and writes their replies. */
public final class FoldPayloads {
    private FoldPayloads() {}

    public static Hook check(Payload payload, Session session) {
        return new Hook(
                payload.event(),
                session,
                new FoldCheck(session, stateOf(payload.json())),
                null,
                0,
                answer -> answer.foldsNow() ? JsonValue.EMPTY_OBJECT.with("fold", true) : JsonValue.EMPTY_OBJECT);
    }

    public static Hook fold(Payload payload, Session session) {
        JsonValue json = payload.json();
        var calls = new HashMap<String, ToolCall>();
        var messages = new ArrayList<Fold.Message>();
        for (JsonValue message : json.get("messages").items()) {
            List<ToolCall> made = message.get("toolUses").items().stream()
                    .map(use -> ToolNames.call(
                            use.get("tool_use_id").text(), use.get("tool").text(), use.get("input")))
                    .toList();
            made.forEach(call -> calls.put(call.id(), call));
            messages.add(new Fold.Message(
                    message.get("role").text().equals("assistant"),
                    message.get("text").text(),
                    made,
                    message.get("toolResults").items().stream()
                            .map(result -> resultOf(result, calls))
                            .toList()));
        }
        Fold.Trigger trigger = switch (json.get("trigger").text()) {
            case "kcp" -> Fold.Trigger.KCP;
            case "manual" -> Fold.Trigger.MANUAL;
            default -> Fold.Trigger.AUTO;
        };
        return new Hook(
                payload.event(),
                session,
                new Fold(session, stateOf(json), trigger, messages),
                null,
                0,
                answer -> answer.stubs().isEmpty()
                        ? JsonValue.EMPTY_OBJECT
                        : JsonValue.EMPTY_OBJECT.with("results", answer.stubs()).with("notice", answer.notice()));
    }

    /** A result whose call is not in the context is of an unknown kind, and so is pinned. */
    private static Fold.Result resultOf(JsonValue result, Map<String, ToolCall> calls) {
        String id = result.get("tool_use_id").text();
        String text = result.get("text").text();
        ToolCall call = calls.get(id);
        boolean pinned = call == null
                || PinnedResults.isPinned(call, text)
                || result.get("isPinned").isTrue();
        return new Fold.Result(
                call == null ? new ToolCall(id, "", Map.of()) : call,
                text,
                result.get("isError").isTrue(),
                pinned);
    }

    private static ContextState stateOf(JsonValue json) {
        return new ContextState(
                json.get("context_tokens").number(),
                json.get("context_window").number(),
                json.get("cache_warm").isTrue(),
                json.get("cache_ttl").text().equals("1h") ? Duration.ofHours(1) : Duration.ofMinutes(5),
                json.get("between_turns").isTrue());
    }
}
