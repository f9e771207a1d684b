package dev.kcp.runtime.search.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.search.Chunk;
import dev.kcp.api.search.Document;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChunkingTest {
    @Test
    void aCodeFenceStaysWholeAndItsCommentsAreNoHeadings() {
        String fence = "```python\n" + "# step\nrun(step)\n\n".repeat(150) + "```";

        List<Chunk> chunks =
                chunks("markdown", "# Guide\n\n" + "Some words. ".repeat(80) + "\n\n" + fence + "\n\n## Next\n\nMore.");

        assertThat(chunks).anyMatch(chunk -> chunk.text().contains(fence) && chunk.code());
        assertThat(chunks).map(Chunk::title).containsOnly("Guide", "Next");
    }

    @Test
    void codeIsDividedAtItsFunctionsWithTheirComments() {
        String body = "    total = total + weigh(part)\n".repeat(20);

        List<Chunk> chunks =
                chunks("code", "def first(part):\n" + body + "\n# Explains the second.\ndef second(part):\n" + body);

        assertThat(chunks).map(Chunk::title).containsExactly("def first(part):", "def second(part):");
        assertThat(chunks.getLast().text()).startsWith("# Explains");
        assertThat(chunks.getLast().firstLine()).isEqualTo(23);
        assertThat(chunks.getLast().lastLine()).isEqualTo(44);
    }

    @ParameterizedTest
    @ValueSource(strings = {"markdown", "code", "text"})
    void noTextIsLostAndNoChunkIsHuge(String format) {
        var random = new Random(7);
        List<String> pieces = List.of(
                "\n", "\n\n", "# a\n", "```\n", "def f():\n", "word ", "x".repeat(3_000), "}\n", "    ", "😀", "---\n");
        for (int n = 0; n < 100; n++) {
            String text =
                    random.ints(200, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());

            List<Chunk> chunks = chunks(format, text);

            assertThat(chunks.stream()
                            .map(Chunk::text)
                            .collect(Collectors.joining())
                            .replaceAll("\\s", ""))
                    .isEqualTo(text.replaceAll("\\s", ""));
            assertThat(chunks).allMatch(chunk -> chunk.text().length() <= 20_000);
        }
    }

    private static List<Chunk> chunks(String format, String text) {
        return new Chunking(List::of)
                .chunks(new Document("d", "outputs", "", text, Instant.EPOCH, "", Map.of("format", format)));
    }
}
