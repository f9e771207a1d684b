package dev.kcp.plugins.contextfold;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.hook.ContextState;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.FoldCheck;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A context that a test builds call by call. It raises the events of each, and takes stubs as the runtime would. */
final class Conversation {
    private static final int FIXED_TOKENS = 20_000;

    private final FakeContext kcp;
    private final Session session;
    private final List<Fold.Message> messages = new ArrayList<>();
    private Duration cacheLifetime = Duration.ofMinutes(5);

    Conversation(FakeContext kcp) {
        this(kcp, kcp.events().session());
    }

    Conversation(FakeContext kcp, Session session) {
        this.kcp = kcp;
        this.session = session;
    }

    /** A result as the output filter shows it when nothing has changed. */
    static String repeat(String heading) {
        return "[kcp: " + heading + ". The same call again, straight away, gives everything]\n"
                + "[kcp: lines 3-24 as before]\n" + log(12);
    }

    static String log(int lines) {
        return IntStream.range(0, lines)
                .mapToObj(n -> "compiling unit number " + n + " of the shop")
                .collect(joining("\n"));
    }

    /** Text as a read gives it. */
    static String numbered(int first, String text) {
        List<String> lines = text.lines().toList();
        return IntStream.range(0, lines.size())
                .mapToObj(at -> (first + at) + "\t" + lines.get(at))
                .collect(joining("\n"));
    }

    Conversation withCacheFor(Duration lifetime) {
        cacheLifetime = lifetime;
        return this;
    }

    String run(String command, String output) {
        return add(Events.bash(command), output, false, false);
    }

    String fail(String command, String output) {
        return add(Events.bash(command), "Exit code 1\n" + output, true, false);
    }

    String read(String path, int firstLine, String text) {
        return add(Events.call("Read", Map.of("file_path", path)), numbered(firstLine, text), false, false);
    }

    String edit(String path) {
        return add(
                Events.call("Edit", Map.of("file_path", path)),
                "The file " + path + " has been updated successfully, and there is no need to read it again.",
                false,
                false);
    }

    String add(ToolCall call, String text, boolean failed, boolean isPinned) {
        return together(List.of(new Fold.Result(call, text, failed, isPinned))).getFirst();
    }

    /** The calls of one reply, with their results. */
    List<String> together(List<Fold.Result> results) {
        messages.add(new Fold.Message(
                true, "", results.stream().map(Fold.Result::call).toList(), List.of()));
        messages.add(new Fold.Message(false, "", List.of(), results));
        results.forEach(result ->
                kcp.raise(kcp.events().in(session).after(result.call(), result.text(), result.failed() ? 1 : 0)));
        return results.stream().map(result -> result.call().id()).toList();
    }

    void say(String text) {
        messages.add(new Fold.Message(true, text, List.of(), List.of()));
    }

    /** Makes all results so far old ones. */
    Conversation goOn() {
        IntStream.range(0, 5).forEach(n -> run("echo " + n, "ok"));
        return this;
    }

    long tokens() {
        return FIXED_TOKENS
                + messages.size()
                + Math.round(results().stream()
                                .mapToInt(result -> result.text().length())
                                .sum()
                        / 2.5)
                + messages.stream().mapToInt(message -> message.text().length()).sum() / 4;
    }

    List<Fold.Result> results() {
        return event(Fold.Trigger.KCP).results();
    }

    /** A cold cache is met between turns, and a warm one within a turn. */
    boolean check(boolean isWarm) {
        return kcp.foldsNow(new FoldCheck(session, state(isWarm)));
    }

    Map<String, String> stubs(Fold.Trigger trigger) {
        return kcp.stubs(event(trigger));
    }

    /** A fold that kcp triggers, in the context's present state. */
    Map<String, String> stubs(boolean isWarm, boolean isBetweenTurns) {
        var now = new ContextState(tokens(), 1_000_000, isWarm, cacheLifetime, isBetweenTurns);
        return kcp.stubs(new Fold(session, now, Fold.Trigger.KCP, messages));
    }

    Map<String, String> fold() {
        Map<String, String> stubs = stubs(Fold.Trigger.KCP);
        var taken = new ArrayList<Folded.Stub>();
        ContextState before = state(true);
        messages.replaceAll(message -> new Fold.Message(
                message.isFromModel(),
                message.text(),
                message.calls(),
                message.results().stream()
                        .map(result -> replace(result, stubs, taken))
                        .toList()));
        kcp.raise(new Folded(session, before, taken));
        return stubs;
    }

    private static Fold.Result replace(Fold.Result result, Map<String, String> stubs, List<Folded.Stub> taken) {
        String body = stubs.get(result.call().id());
        if (body == null) {
            return result;
        }
        taken.add(new Folded.Stub(result, Fold.heading("o0123456789ab") + "\n" + body));
        return new Fold.Result(result.call(), taken.getLast().text(), result.failed(), result.isPinned());
    }

    private Fold event(Fold.Trigger trigger) {
        return new Fold(session, new ContextState(0, 0, true, cacheLifetime, false), trigger, messages);
    }

    private ContextState state(boolean isWarm) {
        return new ContextState(tokens(), 1_000_000, isWarm, cacheLifetime, !isWarm);
    }
}
