package dev.kcp.runtime.search.query;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryIntentTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            getUserName                                   | true
            git push --force-with-lease                   | true
            TypeError: cannot read properties of null     | true
            connection refused                            | true
            why is it "not a tty"                         | true
            src/Basket.java                               | true
            why does getUserName return null              | false
            did the TypeError in checkout get fixed?      | false
            date library                                  | false
            """)
    void identifiersCommandsAndErrorsAreLiteralUnlessAQuestionIsAskedAboutThem(String query, boolean isLiteral) {
        assertThat(QueryIntent.of(query).isLiteral()).isEqualTo(isLiteral);
    }
}
