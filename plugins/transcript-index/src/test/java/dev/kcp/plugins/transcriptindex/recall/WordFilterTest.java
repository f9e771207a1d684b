package dev.kcp.plugins.transcriptindex.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.plugins.transcriptindex.History;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordFilterTest {
    @AutoClose
    private final History history = new History();

    @ParameterizedTest
    @CsvSource({
        "KUBECTL, 1",
        "kube, 1",
        "pod kubectl, 1",
        "ñandú, 1",
        "ОШИБКА, 1",
        "日本, 1",
        "ube, 0",
        "kubectl zzz, 0",
        "ñandá, 0"
    })
    void aRowPassesIfEachWordBeginsOneOfItsOwn(String words, int rows) {
        assertThat(history.database.query(
                        "SELECT 1 FROM (SELECT 'kubectl getPod' AS command, 'Ñandú ошибка 日本' AS preview) WHERE "
                                + WordFilter.sql(List.of(words.split(" ", -1))),
                        _ -> true))
                .hasSize(rows);
    }
}
