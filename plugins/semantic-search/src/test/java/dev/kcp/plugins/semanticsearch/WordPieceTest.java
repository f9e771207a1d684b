package dev.kcp.plugins.semanticsearch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class WordPieceTest {
    private static WordPiece bundled;

    @BeforeAll
    static void read() throws IOException {
        try (InputStream in = MiniLm.class.getResourceAsStream("all-minilm-l6-v2-q-tokenizer.json")) {
            var json = new ObjectMapper();
            bundled = new WordPiece(json.convertValue(
                    json.readTree(in).at("/model/vocab"), new TypeReference<Map<String, Integer>>() {}));
        }
    }

    @Test
    void splitsAsBertDoes() {
        assertThat(bundled.tokens("Hello, WÖRLD!\r\n", 16)).containsExactly(101, 7592, 1010, 2088, 999, 102);
        assertThat(bundled.tokens("\uFEFFembeddings 😀", 16)).containsExactly(101, 7861, 8270, 4667, 2015, 100, 102);
        assertThat(bundled.tokens("中文", 16)).containsExactly(101, 1746, 1861, 102);
    }

    @Test
    void aLongTextIsCutAndStillEnded() {
        assertThat(bundled.tokens("embeddings ".repeat(10_000), 8)).hasSize(8).endsWith(102);
    }
}
