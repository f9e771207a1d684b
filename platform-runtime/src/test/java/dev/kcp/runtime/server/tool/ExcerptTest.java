package dev.kcp.runtime.server.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.tool.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExcerptTest {
    private static final String TEXT = "one\r\ntwo\nthree";

    @Test
    void takesRangesExactlyAndNumbersWhatMatches() {
        assertThat(excerpt(TEXT, "1-2", null)).isEqualTo("one\r\ntwo\n");
        assertThat(excerpt(TEXT, "2-", null)).isEqualTo("two\nthree");
        assertThat(excerpt(TEXT, "3-99", null)).isEqualTo("three");
        assertThat(excerpt(TEXT, "2", null)).isEqualTo("two\n");
        assertThat(excerpt(TEXT, null, "e$")).isEqualTo("1:one\r\n3:three");
        assertThat(excerpt(TEXT, "-2", "^t")).isEqualTo("2:two\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0-2", "3-2", "a-b", "-", "1 2", "9-10"})
    void refusesARangeThatMeansNothing(String range) {
        assertThatThrownBy(() -> excerpt(TEXT, range, null))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("line");
    }

    @Test
    void countsLinesAcrossPieces() {
        var excerpt = new Excerpt("2-3", null, 0);
        assertThat(excerpt.of("one\ntw") + excerpt.of("o\nthr") + excerpt.of("ee\nfour\n"))
                .isEqualTo("two\nthree\n");
    }

    @Test
    void givesLinesAroundEachMatchAsGrepDoes() {
        var excerpt = new Excerpt(null, "x", 1);
        assertThat(excerpt.of("a\nb\n") + excerpt.of("x\nc\nd\nx\ne\nf\ng\nx\n"))
                .isEqualTo("2-b\n3:x\n4-c\n5-d\n6:x\n7-e\n--\n9-g\n10:x\n");
    }

    private static String excerpt(String text, String range, String grep) {
        var excerpt = new Excerpt(range, grep, 0);
        String chosen = excerpt.of(text);
        excerpt.finish();
        return chosen;
    }
}
