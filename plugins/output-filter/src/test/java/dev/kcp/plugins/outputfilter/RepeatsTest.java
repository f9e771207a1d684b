package dev.kcp.plugins.outputfilter;

import static dev.kcp.plugins.outputfilter.Rig.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ContextState;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.PreCompact;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.ToolCall;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatsTest {
    private static final String FILE = lines(200, "value_%1$d = compute(%1$d)");

    private final Rig rig = new Rig();

    @Test
    void aFileReadAgainShowsWhatChangedUnderItsNewNumber() {
        rig.read("/a.py", FILE);
        String shown = rig.read(
                "/a.py",
                "import os\n" + FILE.replace("compute(90)", "changed()").replace("value_150 = compute(150)\n", ""));
        assertThat(shown)
                .contains(
                        "\n1: import os",
                        "\n91: value_90 = changed()",
                        "[kcp: lines 4-88 as before, where they began at line 3]",
                        "gone from here: value_150")
                .doesNotContain("value_50 ");
    }

    @Test
    void askingAgainStraightAwayGivesEverything() {
        rig.passing("cat a.py", FILE);
        assertThat(rig.passing("cat a.py", FILE)).contains("the same as").hasSizeLessThan(300);
        assertThat(rig.passing("cat a.py", FILE)).isEqualTo(FILE);
        assertThat(rig.passing("cat a.py", FILE)).contains("the same as");
        rig.passing("pwd", "/shop");
        assertThat(rig.passing("cat a.py", FILE)).contains("the same as");
    }

    @Test
    void aFailureThatPersistsIsNamedAndOneThatIsGoneIsToo() {
        String first = "FAIL: test_total\n" + lines(60, "    detail %d of the first failure");
        String second = "FAIL: test_tax\n" + lines(40, "    other detail %d, of the second");
        rig.failing("./test.sh", first + second + "2 failed\n");
        assertThat(rig.failing("./test.sh", first + "1 failed\n"))
                .contains("\nFAIL: test_total\n", "as before]", "gone from here", "test_tax", "1 failed")
                .doesNotContain("detail 30 of");
    }

    @Test
    void aChangeInWhatTheFilterHidesIsShown() {
        String log = lines(150, "copied part %d") + "error: no space\n"
                + lines(50, "    while writing block %1$d of the archive, at offset %1$d");
        String before = lines(500, "row %d is fine");
        assertThat(rig.failing("./run", before + log)).doesNotContain("row 250 ");
        assertThat(rig.failing("./run", before.replace("row 250 ", "row 9250 ") + log))
                .contains("row 9250 ", "error: no space");
    }

    @Test
    void aRerunThatDiffersOnlyInAddressesAndTimesIsARepeat() {
        String run =
                lines(30, "10:00:01 step %d freed <Cart object at 0x7fbd6d5e5cd0> (12 ms)") + "1 failed in 0.92s\n";
        rig.failing("./test.sh", run);
        String later = run.replace("10:00:01", "10:07:30")
                .replace("6d5e5cd0", "11aa22b0")
                .replace("12 ms", "9 ms")
                .replace("0.92s", "1.10s");
        assertThat(rig.failing("./test.sh", later))
                .contains("is the same as", "times and addresses aside")
                .doesNotContain("step 15 ");
    }

    @ParameterizedTest
    @CsvSource({
        "checked 41 rows in 0.9s,checked 42 rows in 0.9s",
        "expected 10:00:00 but was 10:00:01,expected 10:00:00 but was 11:00:00",
        "the limit is 5s,the limit is 7s",
        "parse 12.1 ms,parse 48.0 ms",
        "flags 0x0010,flags 0x0018"
    })
    void aRerunThatDiffersInACountOrAValueIsNone(String first, String second) {
        String half = lines(40, "step %d of the long run");
        rig.failing("./test.sh", half + first + "\n" + half);
        assertThat(rig.failing("./test.sh", half + second + "\n" + half)).contains("only what changed", second);
    }

    @Test
    void inAFileATimeIsContent() {
        rig.read("/a.py", "start = '10:00:00'\n" + FILE);
        assertThat(rig.read("/a.py", "start = '11:00:00'\n" + FILE)).contains("11:00:00");
    }

    @Test
    void nothingRefersToWhatThisAgentCannotSee() {
        List<Consumer<Rig>> breaks = List.of(
                one -> one.raise(new PreCompact(one.session)),
                one -> one.raise(new Fold(
                        one.session, new ContextState(0, 0, true, Duration.ZERO, true), Fold.Trigger.KCP, List.of())),
                one -> one.raise(new SessionStart(one.session, "clear")),
                one -> one.session = new Session("s", "helper", one.session.folder(), null),
                one -> one.session = new Session("other", null, one.session.folder(), null),
                one -> one.kcp.advance(Duration.ofHours(1)));
        for (Consumer<Rig> loseSight : breaks) {
            var fresh = new Rig();
            fresh.read("/a.py", FILE);
            loseSight.accept(fresh);
            assertThat(fresh.read("/a.py", FILE)).isEqualTo(FILE);
        }
    }

    @Test
    void anAnswerThatNeverArrivedIsNotReferredTo() {
        var call = new ToolCall("lost", "Bash", Map.of("command", "cat a.py"));
        rig.shape(call, FILE, 0);
        rig.end(call, "something else", false);
        assertThat(rig.passing("cat a.py", FILE)).isEqualTo(FILE);
    }

    @Test
    void outputThatAHookAndTheModBothOfferIsNoRepeatOfItself() {
        var call = new ToolCall("one", "Bash", Map.of("command", "diff a b"));
        assertThat(rig.shape(call, FILE, 1)).isEqualTo(FILE);
        assertThat(rig.shape(call, FILE, 0)).isEqualTo(FILE);
    }

    @Test
    void whatTheClientOnlyPreviewedWasNotSeen() {
        String huge = FILE.repeat(10);
        rig.passing("cat a.py", huge);
        assertThat(rig.passing("cat a.py", huge)).isEqualTo(huge);
    }

    @Test
    void outsideASessionNothingIsLearnt() {
        rig.alone().passing("cat a.py", FILE);
        assertThat(rig.passing("cat a.py", FILE)).isEqualTo(FILE);
    }
}
