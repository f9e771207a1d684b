package dev.kcp.plugins.codex.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;

class ZstdStreamTest {
    @Test
    void readsEveryFrame() throws Exception {
        var bytes = new ByteArrayOutputStream();
        for (int i = 0; i < 2; i++) {
            try (var out = new ZstdOutputStream(bytes)) {
                out.write("{}\n".getBytes(UTF_8));
            }
        }

        assertThat(ZstdStream.of(new ByteArrayInputStream(bytes.toByteArray()))).hasContent("{}\n{}\n");
    }

    @Test
    void damagedDataIsAnIoError() {
        assertThatIOException()
                .isThrownBy(() -> ZstdStream.of(new ByteArrayInputStream("not compressed".getBytes(UTF_8)))
                        .readAllBytes());
    }
}
