package dev.kcp.plugins.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PreviewTest {
    @Test
    void theRatioDividesTheRoomAndTheGapIsCounted() {
        String text = IntStream.rangeClosed(100, 199).mapToObj(n -> n + "\n").collect(Collectors.joining());

        assertThat(Preview.headAndTail(text, 22, 0.6)).isEqualTo("100\n101\n102\n[… 95 lines not shown …]\n198\n199\n");
        assertThat(Preview.headAndTail(text, 10, 1)).isEqualTo("100\n101\n[… 98 lines not shown …]\n");
        assertThat(Preview.headAndTail(text, 10, 0)).isEqualTo("[… 98 lines not shown …]\n198\n199\n");
    }

    @Test
    void oneLongLineIsCutBetweenCharacters() {
        assertThat(Preview.headAndTail("😀".repeat(50), 10, 0.5))
                .isEqualTo("😀😀\n[… 92 characters not shown …]\n😀😀");
    }
}
