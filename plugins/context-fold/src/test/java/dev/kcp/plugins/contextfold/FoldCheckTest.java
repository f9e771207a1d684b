package dev.kcp.plugins.contextfold;

import static dev.kcp.plugins.contextfold.Conversation.log;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ContextState;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.FoldCheck;
import dev.kcp.api.hook.Rewind;
import dev.kcp.api.hook.Session;
import dev.kcp.testkit.Events;
import dev.kcp.testkit.FakeContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FoldCheckTest {
    @AutoClose
    private final FakeContext kcp = new FakeContext().start(new ContextFoldPlugin());

    private final Conversation chat = new Conversation(kcp);

    @Test
    void aColdCacheIsFoldedWhereAWarmOneIsKept() {
        chat.say("word ".repeat(40_000));
        chat.run("make", log(1_000));
        chat.goOn();

        assertThat(chat.check(true)).isFalse();
        assertThat(chat.check(false)).isTrue();
    }

    @Test
    void littleIsNotFoldedEvenForFree() {
        chat.run("make", log(100));

        assertThat(chat.goOn().check(false)).isFalse();
    }

    @Test
    void aWarmCacheIsGivenUpLaterIfItCostsMoreAndEarlierAtMax() {
        int usual = requestsUntilFold(in("a"));
        int hourly = requestsUntilFold(in("b").withCacheFor(Duration.ofHours(1)));
        kcp.set("fold.level", "max");
        int max = requestsUntilFold(in("c"));

        assertThat(usual).isGreaterThan(max).isLessThan(hourly);
    }

    @Test
    void aFoldThatFreedNothingMakesTheNextLessLikely() {
        Conversation refused = in("a");
        Conversation taken = in("b");
        for (Conversation each : new Conversation[] {refused, taken}) {
            each.run("make", log(15));
            each.goOn();
        }
        refused.stubs(Fold.Trigger.KCP);
        taken.fold();

        assertThat(requestsUntilFold(refused)).isGreaterThan(requestsUntilFold(taken));
    }

    @Test
    void whatASummaryOrARewindRemovedIsNotCountedOn() {
        chat.run("make", log(1_000));
        kcp.foldsNow(new FoldCheck(
                kcp.events().session(), new ContextState(90_000, 200_000, true, Duration.ofMinutes(5), false)));
        kcp.raise(new Rewind(kcp.events().session()));
        assertThat(chat.goOn().check(false)).isFalse();

        chat.run("make all", log(1_000));
        kcp.raise(kcp.events().start("compact"));
        IntStream.range(0, 6).forEach(_ -> chat.goOn());
        assertThat(chat.check(false)).isFalse();
    }

    @Test
    void aRewindAfterWhichTheContextIsNoSmallerForgetsNothing() {
        chat.run("make", log(1_000));
        chat.check(true);
        kcp.raise(new Rewind(kcp.events().session()));

        assertThat(chat.goOn().check(false)).isTrue();
    }

    @Test
    void aWarmFoldThatFreesFarLessThanItsCheckThoughtIsCalledOffAndNotProposedAgain() {
        proposeInVain();

        assertThat(chat.stubs(true, false)).isEmpty();
        assertThat(IntStream.range(0, 100).mapToObj(_ -> chat.goOn().check(true)))
                .containsOnly(false);
    }

    @Test
    void theUsersFoldIsMadeEvenAfterSuchACheck() {
        String edit = proposeInVain();

        assertThat(chat.stubs(true, true)).containsOnlyKeys(edit);
    }

    @Test
    void soIsOneThatFindsTheCacheCold() {
        String edit = proposeInVain();

        assertThat(chat.stubs(false, false)).containsOnlyKeys(edit);
    }

    @Test
    void aWarmFoldThatKeepsItsPromiseIsMade() {
        requestsUntilFold(chat);

        assertThat(chat.stubs(true, false)).isNotEmpty();
    }

    @Test
    void aResultWithASecretIsNoGain() {
        String secret = chat.run("env", log(500) + "\npassword=hunter2");
        String plain = chat.run("make", log(100));

        Gain gain = Gain.of(
                chat.results(), Map.of(secret, "", plain, ""), text -> text.replace("hunter2", "[masked]"), _ -> false);

        assertThat(gain.ids()).containsExactly(plain);
        assertThat(gain.tokens()).isBetween(1_000.0, 2_000.0);
    }

    @Test
    void aSubagentHasAHistoryOfItsOwn() {
        Session main = kcp.events().session();
        var helper = new Conversation(kcp, new Session(main.id(), "helper", main.folder(), null));
        helper.run("make", log(1_000));

        assertThat(helper.goOn().check(false)).isTrue();
        assertThat(chat.goOn().check(false)).isFalse();
    }

    @Test
    void aLongResumedSessionIsFoldedWhileThatIsFreeButALargeStartingPromptIsNot() {
        var cold = new FoldCheck(
                kcp.events().session(), new ContextState(150_000, 200_000, false, Duration.ofHours(1), true));

        kcp.raise(kcp.events().start("startup"));
        assertThat(kcp.foldsNow(cold)).isFalse();
        kcp.raise(kcp.events().start("resume"));
        assertThat(kcp.foldsNow(cold)).isTrue();
    }

    @Test
    void switchedOffItFoldsOnlyOnRequest() {
        kcp.set("fold.level", "off");
        String id = chat.run("make", log(1_000));

        assertThat(chat.goOn().check(false)).isFalse();
        assertThat(chat.stubs(Fold.Trigger.AUTO)).isEmpty();
        assertThat(chat.stubs(Fold.Trigger.MANUAL)).isEmpty();
        assertThat(chat.stubs(Fold.Trigger.KCP)).containsOnlyKeys(id);
    }

    /** Goes on until a check counts on a result that no fold replaces. Returns the one call that a fold does replace. */
    private String proposeInVain() {
        chat.check(true);
        String edit = chat.edit("/shop/cart.py");
        chat.say("word ".repeat(40_000));
        chat.add(Events.bash("env"), log(3_000), false, true);
        assertThat(IntStream.range(0, 100).anyMatch(_ -> chat.goOn().check(true)))
                .isTrue();
        return edit;
    }

    private Conversation in(String session) {
        return new Conversation(kcp, new Session(session, null, Path.of("/shop"), null));
    }

    private static int requestsUntilFold(Conversation conversation) {
        conversation.check(true);
        for (int request = 1; request < 500; request++) {
            conversation.say("word ".repeat(800));
            conversation.run("make " + request, log(60));
            if (conversation.check(true)) {
                return request;
            }
        }
        throw new AssertionError("no fold was asked for");
    }
}
