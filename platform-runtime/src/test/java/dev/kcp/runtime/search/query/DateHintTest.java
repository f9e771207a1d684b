package dev.kcp.runtime.search.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateHintTest {
    /** A Thursday. */
    private static final LocalDate TODAY = LocalDate.parse("2026-10-15");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            what broke in April?            | 2026-04-01 | 2026-04-30
            the review of 12 june           | 2026-06-12 | 2026-06-12
            on June 3rd, 2024 we agreed     | 2024-06-03 | 2024-06-03
            the 1st of sept                 | 2026-09-01 | 2026-09-01
            outage on 2025-02-28            | 2025-02-28 | 2025-02-28
            release plan march 2025         | 2025-03-01 | 2025-03-31
            at the end of may               | 2026-05-21 | 2026-05-31
            in mid-february                 | 2026-02-10 | 2026-02-19
            what did we do last week        | 2026-10-05 | 2026-10-11
            early last month                | 2026-09-01 | 2026-09-11
            the crash yesterday             | 2026-10-14 | 2026-10-14
            the deploy on Monday            | 2026-10-12 | 2026-10-12
            three days ago                  | 2026-10-12 | 2026-10-12
            2 weeks ago                     | 2026-09-28 | 2026-10-04
            what did we ship in 2025        | 2025-01-01 | 2025-12-31
            """)
    void readsTheTimeThatAQueryNames(String query, LocalDate first, LocalDate last) {
        assertThat(DateHint.of(query, TODAY).periods()).first().isEqualTo(new DateHint.Period(first, last));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "the build may fail",
                "step 2 may not run",
                "march through the list",
                "open logs/2026-03-01.txt",
                "call LocalDate.today",
                "\"in april\" as a text",
                "on 31 february",
                "the marker in markdown"
            })
    void findsNoTimeWhereWordsOnlyLookLikeOne(String query) {
        assertThat(DateHint.of(query, TODAY).isPresent()).isFalse();
    }

    @Test
    void aDateWithoutAYearStandsForEarlierYearsTooAndDaysBesideItCountLess() {
        DateHint hint = DateHint.of("on 20 december", TODAY);

        assertThat(hint.nearness(LocalDate.parse("2025-12-20"))).isEqualTo(1);
        assertThat(hint.nearness(LocalDate.parse("2025-12-22"))).isBetween(0.5, 0.9);
        assertThat(hint.nearness(TODAY)).isLessThan(0.01);
    }
}
