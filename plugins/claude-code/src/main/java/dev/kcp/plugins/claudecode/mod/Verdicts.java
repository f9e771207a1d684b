package dev.kcp.plugins.claudecode.mod;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Permissions;
import dev.kcp.plugins.claudecode.client.ToolNames;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Gets the client's own verdict on a call. Only the mod can ask for one, and nothing can call the mod, so while one of kcp's
 * tools runs, the mod polls for questions and brings the answers with its next poll.
 */
public final class Verdicts {
    /** The child that a poll holds up also relays results. */
    private static final long POLL_MILLIS = 10;

    /** A mod that has not polled for so long has no tool running. */
    private static final Duration LISTENING = Duration.ofSeconds(2);

    private static final long ANSWER_MILLIS = 2_500;

    private record Question(String id, ToolCall call, CompletableFuture<JsonValue> answer) {}

    private record Listener(BlockingQueue<Question> questions, Instant lastPoll) {}

    private final InstantSource clock;
    private final Map<String, Listener> listeners = new ConcurrentHashMap<>();
    private final Map<String, Question> open = new ConcurrentHashMap<>();

    public Verdicts(InstantSource clock) {
        this.clock = clock;
    }

    /** Takes the answers in a poll, and returns the reply with the next questions. */
    public JsonValue poll(Session session, JsonValue payload) throws InterruptedException {
        Instant now = clock.instant();
        listeners
                .values()
                .removeIf(listener -> listener.lastPoll().plus(LISTENING).isBefore(now));
        BlockingQueue<Question> waiting = listeners
                .compute(
                        session.id(),
                        (_, before) ->
                                new Listener(before == null ? new LinkedBlockingQueue<>() : before.questions(), now))
                .questions();
        for (JsonValue answer : payload.get("answers").items()) {
            Optional.ofNullable(open.get(answer.get("id").text()))
                    .ifPresent(question -> question.answer().complete(answer));
        }
        var asked = new ArrayList<Question>();
        if (payload.get("is_last").isTrue()) {
            listeners.remove(session.id());
            waiting.drainTo(asked);
            asked.forEach(question -> question.answer().complete(JsonValue.EMPTY_OBJECT));
            return ModReply.OK.with("questions", List.of());
        }
        Optional.ofNullable(waiting.poll(payload.get("wait").isTrue() ? POLL_MILLIS : 0, TimeUnit.MILLISECONDS))
                .ifPresent(asked::add);
        waiting.drainTo(asked);
        return ModReply.OK.with(
                "questions",
                asked.stream()
                        .map(question -> Map.of(
                                "id",
                                question.id(),
                                "tool",
                                ToolNames.ofKind(question.call().kind()).orElse(""),
                                "input",
                                inputOf(question.call())))
                        .toList());
    }

    /** The client's refusal; empty if it has none, or cannot be asked. */
    public Optional<Permissions.Rule> refusing(Session session, ToolCall call) {
        Listener listener = listeners.get(session.id());
        Optional<String> tool = ToolNames.ofKind(call.kind());
        if (listener == null
                || tool.isEmpty()
                || listener.lastPoll().plus(LISTENING).isBefore(clock.instant())) {
            return Optional.empty();
        }
        var question = new Question(UUID.randomUUID().toString(), call, new CompletableFuture<>());
        open.put(question.id(), question);
        listener.questions().add(question);
        try {
            return ruleIn(tool.get(), question.answer().get(ANSWER_MILLIS, TimeUnit.MILLISECONDS));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new BadInputException("the call was cancelled, so nothing was done");
        } catch (ExecutionException | TimeoutException _) {
            throw new BadInputException(
                    "Claude Code did not say in time whether it allows this, so nothing was done; try again");
        } finally {
            open.remove(question.id());
            listener.questions().remove(question);
        }
    }

    /**
     * The client asks about most commands merely because no rule allows them. The user has then allowed kcp's tool in their
     * place, so only a question that a rule or a setting names refuses.
     */
    private static Optional<Permissions.Rule> ruleIn(String tool, JsonValue verdict) {
        String rule = verdict.get("rule").text();
        int bracket = rule.endsWith(")") ? rule.indexOf('(') : -1;
        String decision = verdict.get("decision").text();
        if (!decision.equals("deny") && !(decision.equals("ask") && (bracket > 0 || verdict.has("setting")))) {
            return Optional.empty();
        }
        if (bracket > 0) {
            return Optional.of(new Permissions.Rule(
                    rule.substring(0, bracket), rule.substring(bracket + 1, rule.length() - 1), "Claude Code's rules"));
        }
        String reason = Text.oneLine(
                verdict.get("setting").string().orElse(verdict.get("reason").text()), 300);
        return Optional.of(
                new Permissions.Rule(tool, "", "Claude Code's rules" + (reason.isEmpty() ? "" : " (" + reason + ")")));
    }

    private static Map<String, String> inputOf(ToolCall call) {
        return switch (call.kind()) {
            case SHELL -> Map.of("command", call.subject());
            case FETCH -> Map.of("url", call.subject(), "prompt", "");
            case EDIT -> Map.of("file_path", call.subject(), "old_string", "", "new_string", "");
            case SEARCH -> Map.of("pattern", call.subject());
            default -> Map.of("file_path", call.subject());
        };
    }
}
