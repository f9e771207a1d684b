package dev.kcp.runtime.store.original;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LineTracerTest {
    @Test
    void aLineIsKnownWhateverATerminalWouldHaveDroppedOfIt() {
        String output =
                "fold:start\r\033[0K\033[33;1mWorker\033[0m\r\n10%\r100%\r\n\033[31merror: no\033(B\033[m\033[K\nerror: lost\rdone\n";

        assertThat(trace(output, "Worker\n100%\nerror: no\nerror: lost")).isEqualTo("1 2 3 4");
    }

    @Test
    void theNotesOfGapsTellEqualLinesApart() {
        assertThat(
                        trace(
                                "same\n".repeat(100),
                                "same\n[kcp: lines 2-49 not shown; noise: 3]\nsame\n[kcp: 30 lines not shown]\nsame\n[kcp: lines 82-99 as before]\nsame"))
                .isEqualTo("1 0 50 0 81 0 100");
    }

    @Test
    void anotherStageMayDropReorderAndWriteLinesWithoutANote() {
        assertThat(trace(numbered(1_000), "Summary\nstep 700\nstep 3\nstep 999\n\nstep 1000"))
                .isEqualTo("0 700 3 999 0 1000");
    }

    @Test
    void aBlankLineAfterDroppedNoiseBelongsToTheLineAfterIt() {
        assertThat(trace("a\nnoise\n\nb\n", "a\n\nb")).isEqualTo("1 3 4");
    }

    @Test
    void aClippedLineOrOneWithoutItsColumnsIsAPart() {
        String output = "head " + "x".repeat(2_000) + " tail\njob\tstep\t12:00 ok\n";

        assertThat(trace(output, "head xx [kcp: 1996 characters not shown] xx tail\nok"))
                .isEqualTo("1p 2p");
    }

    @Test
    void theExactLineIsPreferredToANearerOneThatEndsLikeIt() {
        assertThat(trace("test_a FAILED\n" + numbered(20) + "FAILED\n", "FAILED"))
                .isEqualTo("22");
    }

    @Test
    void anExcerptNamesItsLines() {
        assertThat(trace(
                        "same\n".repeat(100),
                        "same\n[kcp: lines 2-100 not shown. A Read gives them]\n40: same\n7: same"))
                .isEqualTo("1 0 40 7");
    }

    @Test
    void aNoteThatTheProgramPrintedIsALineLikeAnyOther() {
        assertThat(trace("[kcp: 5 lines not shown]\nb\nc\n", "[kcp: 5 lines not shown]\nb"))
                .isEqualTo("1 2");
    }

    @Test
    void theLinesOfAnAbridgementHaveTheirTrueNumbers() {
        String abridged = "a\n[kcp: lines 2-90000 not shown]\nerror\nb\n[kcp: line 90003 not shown]\nend\n";

        assertThat(ShownText.trace(abridged, true, "a\n[kcp: lines 2-90000 not shown]\nerror\nend")
                        .sources())
                .isEqualTo("1 0 90001 90004");
    }

    private static String numbered(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(n -> "step " + n + "\n").collect(joining());
    }

    private static String trace(String output, String shown) {
        return ShownText.trace(output, false, shown).sources();
    }
}
