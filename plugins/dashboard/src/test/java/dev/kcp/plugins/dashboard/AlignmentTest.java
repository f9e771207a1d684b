package dev.kcp.plugins.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AlignmentTest {
    @Test
    void theNoteOfAGapTellsWhichOfEqualLinesWasShown() {
        assertThat(kept("ok\nok\nok\nok\nend\n", "ok\n[kcp: lines 2-3 not shown; progress lines: 2]\nok\nend"))
                .containsExactly(1, 4, 5);
        assertThat(kept("ok\nok\nok\nok\nok\n", "[kcp: 2 lines not shown]\nok\n[kcp: 1 line not shown]\nok"))
                .containsExactly(3, 5);
    }

    @Test
    void coloursAndProgressBarsDoNotHideALine() {
        assertThat(kept("\033[31mred\033[0m\r\n10%\r100%\ndropped", "red\n100%\n"))
                .containsExactly(1, 2);
    }

    @Test
    void anExcerptIsPlacedByItsNumbers() {
        assertThat(kept("a {\n  }\nb {\n  }\n", "[kcp: an outline]\n1: a {\n4:   }"))
                .containsExactly(1, 4);
    }

    @Test
    void aLineThatWasMovedCountsAsShownAndABlankOneSkipsNothing() {
        assertThat(kept("a\nb\nc\n\n", "c\na")).containsExactly(1, 3);
        assertThat(new Alignment(new Lines("a\nb\n\n"), new Lines("\na\nb\n")).hunks())
                .contains(new Alignment.Hunk(true, 1, 3, 2, 4));
    }

    @Test
    void anyChoiceOfLinesIsFoundAgainAndTheStretchesCoverBothTexts() {
        var random = new Random(1);
        for (int round = 0; round < 500; round++) {
            var original = new StringBuilder();
            var shown = new StringBuilder();
            var chosen = new ArrayList<Integer>();
            for (int n = 1, count = random.nextInt(30); n <= count; n++) {
                String line = "x".repeat(random.nextInt(3)) + "\n";
                original.append(line);
                if (random.nextBoolean()) {
                    chosen.add(n);
                    shown.append(line);
                } else {
                    shown.append("[kcp: line " + n + " not shown]\n");
                }
            }
            assertThat(kept(original.toString(), shown.toString())).isEqualTo(chosen);
        }
    }

    private static List<Integer> kept(String originalText, String shownText) {
        var original = new Lines(originalText);
        var shown = new Lines(shownText);
        var alignment = new Alignment(original, shown);
        assertThat(alignment.hunks().stream().flatMapToInt(part -> IntStream.range(part.from(), part.to())))
                .isEqualTo(IntStream.rangeClosed(1, original.count()).boxed().toList());
        assertThat(alignment.hunks().stream().flatMapToInt(part -> IntStream.range(part.shownFrom(), part.shownTo())))
                .isEqualTo(IntStream.rangeClosed(1, shown.count()).boxed().toList());
        return IntStream.rangeClosed(1, original.count())
                .filter(alignment::isKept)
                .boxed()
                .toList();
    }
}
