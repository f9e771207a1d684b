package dev.kcp.plugins.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.monitor.Monitor.ShownLine;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HunkTest {
    @Test
    void everyLineOfBothTextsHasOnePlace() {
        assertThat(layOut(20, 1, 2, 0, 9, 10, 4, 0))
                .containsExactly("1-3 = [1, 2]", "3-9 / [0]", "9-11 = [9, 10]", "11-21 / [4, 0]");
    }

    @Test
    void aCutWithoutSourcesStandsBesideTheWhole() {
        assertThat(layOut(5, 0, 0)).containsExactly("1-6 / [0, 0]");
    }

    private static List<String> layOut(int total, int... sources) {
        List<ShownLine> shown = IntStream.of(sources)
                .mapToObj(source -> new ShownLine("", source, false, false))
                .toList();
        return Hunk.layOut(shown, total).stream()
                .map(hunk -> hunk.from() + "-" + hunk.to() + (hunk.same() ? " = " : " / ")
                        + hunk.shown().stream().map(ShownLine::source).toList())
                .toList();
    }
}
