package dev.kcp.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LineSourceTest {
    @TempDir
    Path folder;

    @Test
    void linesAreReadByTheByteOrderMarkAlsoFromTheMiddleOfTheFile() throws IOException {
        // In UTF-16, each of these two letters has the byte of a line feed.
        String wide = "上ਅ".repeat(40_000);
        for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            Path file = Files.writeString(folder.resolve("log"), "\uFEFFGünther\n" + wide + "\nlast", charset);

            assertThat(lines(file, 0)).containsExactly("Günther", wide, "last");
            assertThat(lines(file, "\uFEFFGünther\n".getBytes(charset).length)).containsExactly(wide, "last");
        }
    }

    @Test
    void aLineInAnotherEncodingHasNoTextAndCostsNoOther() throws IOException {
        Path file = Files.writeString(folder.resolve("log"), "ü\nplain\nGünther\n", ISO_8859_1);

        assertThat(lines(file, 0)).containsExactly(null, "plain", null);
        assertThat(lines(Files.writeString(file, ""), 0)).isEmpty();
    }

    private static List<String> lines(Path file, long offset) throws IOException {
        var texts = new ArrayList<String>();
        try (var lines = new LineSource(file, false)) {
            lines.seek(offset);
            for (LineSource.Line line; (line = lines.next()) != null; ) {
                texts.add(line.text());
            }
        }
        return texts;
    }
}
