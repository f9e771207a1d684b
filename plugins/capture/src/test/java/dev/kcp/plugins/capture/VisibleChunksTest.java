package dev.kcp.plugins.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Chunk;
import java.util.List;
import org.junit.jupiter.api.Test;

class VisibleChunksTest {
    @Test
    void neitherTextNorTitleComesFromAWithheldLine() {
        List<Chunk> whole = List.of(
                new Chunk(1, "Open", 1, 2, false, "# Open\nsecret"),
                new Chunk(2, "Secret", 4, 4, false, "# Secret"),
                new Chunk(3, "Secret", 5, 5, false, "a long secret"),
                new Chunk(4, "Secret", 5, 6, false, "line\nend"));

        assertThat(VisibleChunks.of(whole, "# Open\n[withheld]\n\n[withheld]\n\nend"))
                .containsExactly(
                        new Chunk(1, "Open", 1, 2, false, "# Open\n[withheld]"),
                        new Chunk(2, "", 4, 4, false, "[withheld]"),
                        new Chunk(3, "", 6, 6, false, "end"));
    }
}
