package dev.kcp.plugins.contextbudget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.ContextState;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.HookEvent;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.PreCompact;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.hook.UserPromptSubmit;
import dev.kcp.api.service.ReplyListener;
import dev.kcp.api.store.Capture;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.transcript.ContextReader;
import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ContextBudgetPluginTest {
    private static final Path PROJECT = Path.of("/project");
    private static final Session MAIN = new Session("5e55a0aa", null, PROJECT, Path.of("/chat"));
    private static final Session SUBAGENT = new Session("5e55a0aa", "a77", PROJECT, Path.of("/chat"));

    /** An agent that tells each update once. */
    private static final class FakeReader implements ContextReader {
        final Map<Session, Update> unread = new HashMap<>();

        @Override
        public Optional<Update> read(Session session, long offset) {
            return Optional.ofNullable(unread.remove(session));
        }

        @Override
        public Optional<String> task(Session subagent) {
            return Optional.of("Check the\nprices");
        }

        @Override
        public boolean isNotification(String prompt) {
            return prompt.startsWith("Notice:");
        }
    }

    private final FakeReader reader = new FakeReader();

    @AutoClose
    final FakeContext kcp = new FakeContext().start(new ContextBudgetPlugin()).offer(ContextReader.class, reader);

    private int calls;

    @Test
    void withoutHooksOwnRepliesAreCountedAndAlertedAndWithHooksOnlyOnce() {
        var session = new Session("5e55a0bb", null, PROJECT, null);
        var call = new ToolCall("", "kcp_show", Map.of("id", "o1"), ToolCall.Kind.KCP, "kcp_show");
        var result = new ToolResult(ToolResult.Status.SUCCEEDED, null, "word".repeat(21_000), Duration.ZERO, null);
        ReplyListener listener = kcp.services(ReplyListener.class).getFirst();

        for (int n = 0; n < 3; n++) {
            assertThat(listener.replied(session, call, result)).isEmpty();
        }
        assertThat(listener.replied(session, call, result).orElseThrow()).startsWith("[kcp context: 42% used");

        raise(new PostToolUse(session, call, result));
        assertThat(status(session.id(), "").toolCalls())
                .as("a hook reports the fourth")
                .isEqualTo(4);

        var later = new ToolCall("", "kcp_stats", Map.of(), ToolCall.Kind.KCP, "kcp_stats");
        assertThat(listener.replied(session, later, result)).isEmpty();
        assertThat(status(session.id(), "").toolCalls())
                .as("the fifth is left to its hook")
                .isEqualTo(4);
        raise(new PostToolUse(session, later, result));
        assertThat(status(session.id(), "").toolCalls()).isEqualTo(5);
    }

    @Test
    void aConnectionCountsNoFurtherOnceAHookReportsItsCallInAnotherSession() {
        var caller = new Caller(new Session("", null, PROJECT, null), Map.of(ReplyListener.CONNECTION, "mcp-1"));
        var call = new ToolCall("", "kcp_stats", Map.of(), ToolCall.Kind.KCP, "kcp_stats");
        var result = new ToolResult(ToolResult.Status.SUCCEEDED, null, "word".repeat(50_000), Duration.ZERO, null);
        ReplyListener listener = kcp.services(ReplyListener.class).getFirst();

        assertThat(listener.replied(ReplyListener.sessionOf(caller), call, result))
                .isEmpty();
        kcp.advance(Duration.ofSeconds(1));
        raise(new PostToolUse(MAIN, call, result));

        assertThat(listener.replied(ReplyListener.sessionOf(caller), call, result))
                .as("no alert at 50%")
                .isEmpty();
        assertThat(kcp.call("context-status", new StatusTool.Arguments(null, null), caller)
                        .text())
                .startsWith("Session " + MAIN.id());
    }

    @Test
    void eachAlertComesOnceUntilACompactionAlsoAfterTheLedgerLeftMemory() {
        assertThat(at(MAIN, 390_000)).isEmpty();
        assertThat(at(MAIN, 400_000))
                .startsWith("[kcp context: 40% used, 400,")
                .contains("of 1,000,000 tokens")
                .hasLineCount(1);
        assertThat(at(MAIN, 590_000)).isEmpty();
        assertThat(at(MAIN, 850_000))
                .as("a jump over three")
                .containsOnlyOnce("[kcp context: 85%")
                .contains("Worth keeping: $ ./step", "Could be dropped");
        evictLedgers();
        assertThat(at(MAIN, 860_000)).isEmpty();
        assertThat(at(MAIN, 910_000)).contains("91% used", "6 tool calls", "Largest: ");

        compact(MAIN);
        reader.unread.put(
                MAIN, new ContextReader.Update(1, new ContextReader.Usage(990_000, now().minusSeconds(60)), null));
        assertThat(step(MAIN, 1_000_000))
                .as("a reply from before the compaction, written late")
                .isEmpty();
        assertThat(at(MAIN, 410_000)).contains("41% used", "2 tool calls");
    }

    @Test
    void aFoldTakesItsResultsOutOfTheLedgerAndCorrectsTheLastAlert() {
        at(MAIN, 1_000);
        raise(kcp.events().in(MAIN).after(Events.bash("./kept.sh"), "k".repeat(4_000), 0));
        var old = new Fold.Result(Events.bash("./old.sh"), "o".repeat(1_600_000), false, false);
        raise(kcp.events().in(MAIN).after(old.call(), old.text(), 0));
        assertThat(at(MAIN, 650_000)).contains("65% used", "Largest: $ ./old.sh");

        raise(new Folded(
                MAIN, new ContextState(0, 0, true, Duration.ZERO, true), List.of(new Folded.Stub(old, "stub"))));
        Instant folded = now();
        evictLedgers();
        // The client has recorded the fold as a compaction.
        reader.unread.put(
                MAIN, new ContextReader.Update(1, new ContextReader.Usage(650_000, folded.minusSeconds(1)), folded));

        assertThat(step(MAIN, 1_000_000)).contains("25% used, an estimated", "5 tool calls");
        assertThat(at(MAIN, 260_000)).isEmpty();
        assertThat(at(MAIN, 610_000)).contains("61% used", "Largest: $ ./kept.sh");
    }

    @Test
    void whatCameAfterTheLastReplyIsEstimatedUntilTheNext() {
        at(MAIN, 200_000);
        assertThat(status(null, null).usedTokens()).isEqualTo(200_100);

        reader.unread.put(MAIN, new ContextReader.Update(1, new ContextReader.Usage(700_000, null), null));
        assertThat(status(null, null).usedTokens()).isEqualTo(700_000);
    }

    @Test
    void aSubagentHasALedgerOfItsOwnWhichItsTranscriptResets() {
        assertThat(at(MAIN, 100_000)).isEmpty();
        assertThat(at(SUBAGENT, 650_000)).contains("65% used");
        assertThat(status(null, null).percent()).isEqualTo(10);
        assertThat(ask(null, "A7").text()).contains("subagent a77", "65% used");

        reader.unread.put(SUBAGENT, new ContextReader.Update(1, new ContextReader.Usage(450_000, now()), now()));
        assertThat(step(SUBAGENT, 1_000_000)).contains("45% used", "1 tool call ");
        assertThat(raise(new SessionStart(SUBAGENT, "compact"))).contains("Task: \"Check the prices\"");
    }

    @Test
    void withoutAWindowOrATranscriptTheBudgetAndAnEstimateStandIn() {
        kcp.set("context.budget_tokens", "1000");
        assertThat(prompt("x".repeat(2_400)))
                .as("before the client could name its window")
                .isEmpty();
        assertThat(step(MAIN, 0)).contains("% used, an estimated 7", "of 1,000 tokens");
        assertThat(prompt("x".repeat(400))).contains("[kcp context: 8");
        assertThat(ask(null, null).text()).contains("context.budget_tokens");

        kcp.set("context.alerts", "off");
        assertThat(prompt("x".repeat(4_000))).isEmpty();
    }

    @Test
    void theSnapshotHasTheTaskTheFilesTheFailureAndWhatIsStored() {
        kcp.captures().keep(MAIN, new Capture.Draft("web", "tax rules", "Tax", "VAT is due.", "tax", Map.of()));
        prompt("Add VAT to\nthe basket");
        prompt("Notice: done");
        prompt("Round half up");
        raise(kcp.events().in(MAIN).after(edit("src/Basket.java"), "ok", 0));
        raise(kcp.events().in(SUBAGENT).after(edit("src/Tax.java"), "ok", 0));
        raise(new PostToolUse(
                MAIN,
                Events.bash("./build.sh"),
                new ToolResult(ToolResult.Status.SUCCEEDED, 0, "cut", Duration.ZERO, "o1234")));
        raise(kcp.events()
                .in(MAIN)
                .after(Events.bash("./test.sh"), "starting\n\033[31m[ERROR]\033[0m no gasket\nbye", 3));
        raise(new PreCompact(MAIN));
        evictLedgers();

        assertThat(raise(new SessionStart(MAIN, "compact")))
                .hasSizeLessThanOrEqualTo(1_500)
                .contains(
                        "Task: \"Add VAT to the basket\"\nLater request: \"Round half up\"",
                        "Files changed: src/Tax.java, src/Basket.java")
                .contains(
                        "Last failing command: $ ./test.sh\n  exit 3: [ERROR] no gasket",
                        "o1234 ($ ./build.sh)",
                        "(tax rules)")
                .doesNotContain("Notice");
        raise(kcp.events().in(MAIN).after(Events.bash("./test.sh"), "ok", 0));
        assertThat(compact(MAIN)).contains("Add VAT", "(it has passed since): $ ./test.sh");
        assertThat(raise(new SessionStart(MAIN, "resume"))).isEmpty();
    }

    @Test
    void aTerminalGetsTheProjectsLastSessionOrTheOneThatItNames() {
        at(MAIN, 250_000);
        step(new Session("5e55-later", null, PROJECT, null), 1_000_000);

        assertThat(status(null, null).sessionId()).isEqualTo("5e55-later");
        assertThat(status("5E55A", null).percent()).isEqualTo(25);
        assertThatThrownBy(() -> ask("5e55", null))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("2 ledgers", "more of its id");
        assertThatThrownBy(() -> ask("nope", null))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("no ledger", "kcp list");
    }

    @Test
    void aLedgerIsDeletedThirtyDaysAfterItsLastUse() {
        at(MAIN, 250_000);
        kcp.advance(Duration.ofDays(29));
        kcp.runJobs();
        assertThat(ask(null, null).text()).contains("25% used");

        kcp.advance(Duration.ofDays(2));
        kcp.runJobs();
        assertThat(ask(null, null).text()).startsWith("Nothing is recorded");
    }

    /** What is added to a result once the model has reported so many tokens. */
    private String at(Session session, long tokens) {
        reader.unread.put(session, new ContextReader.Update(1, new ContextReader.Usage(tokens, now()), null));
        return step(session, 1_000_000);
    }

    private String step(Session session, int window) {
        var result = new ToolResult(ToolResult.Status.SUCCEEDED, 0, "word ".repeat(80), Duration.ZERO, null, window);
        return raise(new PostToolUse(session, Events.bash("./step " + ++calls), result));
    }

    /** A call by an agent with names of its own. */
    private static ToolCall edit(String file) {
        return new ToolCall(
                "", "patch", Map.of(), ToolCall.Kind.EDIT, PROJECT.resolve(file).toString());
    }

    private String prompt(String text) {
        return raise(new UserPromptSubmit(MAIN, text));
    }

    private String compact(Session session) {
        raise(new PreCompact(session));
        return raise(new SessionStart(session, "compact"));
    }

    private String raise(HookEvent event) {
        kcp.advance(Duration.ofSeconds(1));
        return String.join("\n", kcp.raise(event));
    }

    private void evictLedgers() {
        kcp.advance(Duration.ofMinutes(11));
        kcp.runJobs();
    }

    private Status status(String session, String agent) {
        return (Status) ask(session, agent).data();
    }

    /** Asks from a terminal. */
    private Reply ask(String session, String agent) {
        return kcp.call(
                "context-status",
                new StatusTool.Arguments(session, agent),
                new Caller(new Session("", null, PROJECT, null), Map.of()));
    }

    private Instant now() {
        return kcp.clock().instant();
    }
}
