package dev.kcp.folders;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextFileTest {
    @Test
    void aFileIsReadByItsByteOrderMark() throws CharacterCodingException {
        for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            byte[] bytes = ("\uFEFFGünther\r\n" + "😀".repeat(20_000)).getBytes(charset);

            assertThat(TextFile.decode(bytes)).isEqualTo("Günther\n" + "😀".repeat(20_000));
            assertThat(TextFile.isBinary(Arrays.copyOf(bytes, TextFile.HEAD_BYTES)))
                    .isFalse();
        }
        assertThat(TextFile.decode(new byte[0])).isEmpty();
    }

    @Test
    void anotherEncodingIsRefusedAndIsNotTakenForBinary() {
        byte[] bytes = "Günther".getBytes(ISO_8859_1);

        assertThatThrownBy(() -> TextFile.decode(bytes)).isInstanceOf(CharacterCodingException.class);
        assertThat(TextFile.isBinary(bytes)).isFalse();
        assertThat(TextFile.isBinary("\u0089PNG\r\n\0".getBytes(ISO_8859_1))).isTrue();
        assertThat(TextFile.isBinary("no mark".getBytes(UTF_16LE))).isTrue();
    }
}
