package dev.kcp.plugins.outputfilter;

import static dev.kcp.plugins.outputfilter.Rig.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.plugins.outputfilter.choose.Budget;
import dev.kcp.plugins.outputfilter.choose.Selection;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkersTest {
    private static String select(String output) {
        return new Selection(Lines.of(output, false), _ -> false, new Budget(1_000, 1_000, Integer.MAX_VALUE, 0))
                .render();
    }

    @ParameterizedTest
    @ValueSource(strings = {"188.2", "-0.45", "3.1e+05", "nan", "0.9"})
    void theLineThatBreaksASeriesIsShown(String value) {
        var random = new Random(1);
        var log = new StringBuilder();
        for (int epoch = 1; epoch <= 300; epoch++) {
            String usual = String.format(Locale.ROOT, "%.4f", 0.04 + random.nextDouble() / 100);
            log.append("epoch %d loss=%s\n".formatted(epoch, epoch == 140 ? value : usual));
        }
        assertThat(select(log.toString())).contains("epoch 140 loss=" + value, "like the line above");
    }

    @Test
    void valuesThatDriftAwayAreNotLikeTheLineAbove() {
        assertThat(select("start\nof\nrun\n" + lines(300, "heap is %d00 MB") + "the\nend\n"))
                .doesNotContainPattern("like the line above: \\d\\d");
    }

    @Test
    void aFewShortLinesAreShownInPlaceOfALongerNote() {
        String shown = new Selection(Lines.of("a\nb\nerror: no space\n", true), _ -> false, new Budget(10, 1_000, 1, 0))
                .render();
        assertThat(shown).isEqualTo("a\nb\nerror: no space");
    }

    @Test
    void aRegularExpressionIsNoColourCode() {
        assertThat(Terminal.render("^[[1;31mno match^[[0m for ^[[:alpha:]]")).isEqualTo("no match for ^[[:alpha:]]");
    }
}
