package dev.kcp.plugins.codex.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.Random;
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

    @Test
    void aLaterFrameThatAsksForAHugeWindowIsRefusedBeforeItIsHeld() throws Exception {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ZstdOutputStream(bytes)) {
            out.write(new Random(1).ints(100_000).boxed().toList().toString().getBytes(UTF_8));
        }
        assertThat(ZstdStream.of(new ByteArrayInputStream(bytes.toByteArray())).readAllBytes())
                .hasSizeGreaterThan(1_000_000);
        // A window of 1 GB, and blocks that each repeat one byte 131,072 times.
        bytes.write(HexFormat.of().parseHex("28b52ffd00a0" + "02001078".repeat(100) + "03001078"));

        assertThatIOException()
                .isThrownBy(() -> ZstdStream.of(new ByteArrayInputStream(bytes.toByteArray()))
                        .readAllBytes())
                .withMessageContaining("window");
    }
}
