package dev.kcp.plugins.outputfilter.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource({"7,7", "007,7", "-3,-3", "+7,7", "$4.50,4.5", "€3,3", "12%,12", "63ms,63", "2.5E-3,0.0025", "1e,1"})
    void aCellMayHaveASignACurrencyAndAUnit(String cell, double value) {
        assertThat(Numbers.ofCell(cell)).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", "$", "NaN", "3.", ".5", "1,200", "1.2.3", "5days", "1e123", "1234567890123456"})
    void anyOtherCellIsNoNumber(String cell) {
        assertThat(Numbers.ofCell(cell)).isNaN();
    }

    @Test
    void aLineGivesOnlyTheNumbersThatStandAlone() {
        assertThat(Numbers.inLine("12:30:45 pod-7 v1.2.3 loss=-0.5 took 1,200 ms (3 tries) 9", 3))
                .containsExactly(-0.5f, 1_200, 3);
    }
}
