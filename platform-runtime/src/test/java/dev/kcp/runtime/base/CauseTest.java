package dev.kcp.runtime.base;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.junit.jupiter.api.Test;

class CauseTest {
    @Test
    void aFailureIsToldWithoutAClassName() {
        assertThat(Text.cause(new UncheckedIOException(new NoSuchFileException("/a"))))
                .isEqualTo("no such file: /a");
        assertThat(Text.cause(new AccessDeniedException("/a"))).isEqualTo("permission denied: /a");
        assertThat(Text.cause(new IOException("saving: java.io.IOException: disk full")))
                .isEqualTo("saving: disk full");
        assertThat(Text.cause(new StackOverflowError())).isEqualTo("stack overflow");
        assertThat(Text.cause(new IllegalStateException())).isEqualTo("no reason was given");
    }
}
