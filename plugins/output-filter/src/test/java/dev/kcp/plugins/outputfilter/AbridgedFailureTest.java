package dev.kcp.plugins.outputfilter;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A failure that is so large that the runtime has left lines out before the stages see it. */
class AbridgedFailureTest {
    @ParameterizedTest
    @ValueSource(ints = {1_500, 30_000})
    void theNotesOfGapsGiveTheNumbersOfTheWholeOutput(int linesAtEachEnd) {
        String output = steps(1, linesAtEachEnd) + "[kcp: lines " + (linesAtEachEnd + 1) + "-499999 not shown]\n"
                + "ValueError: no such basket\n[kcp: lines 500001-900000 not shown]\n" + steps(900_001, linesAtEachEnd);

        String shown = new Rig().alone().failing("./build.sh", output);
        assertThat(shown).contains("ValueError: no such basket");
        assertThat(Pattern.compile("(\\d+) not shown.*\nstep (\\d+) ")
                        .matcher(shown)
                        .results())
                .isNotEmpty()
                .allSatisfy(gap ->
                        assertThat(Integer.parseInt(gap.group(2))).isEqualTo(Integer.parseInt(gap.group(1)) + 1));
    }

    private static String steps(int first, int count) {
        return IntStream.range(first, first + count)
                .mapToObj(n -> "step " + n + " of the build went well\n")
                .collect(joining());
    }
}
