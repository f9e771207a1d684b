package dev.kcp.plugins.claudecode.hook;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReadViewTest {
    @Test
    void onlyLinesThatAreInTheirPlaceGetTheClientsNumbers() {
        assertThat(ReadView.of("a\nb\nc\nd\ne\nf\n", "a\nb\n[kcp: gap]\nf\n[kcp: footer]"))
                .isEqualTo(new ReadView("a\nb\n[kcp: gap]\n[kcp: footer]", "f"));
        assertThat(ReadView.of("a\nb\nc\nd", "c\nd\n[kcp: footer]")).isEqualTo(new ReadView("[kcp: footer]", "c\nd"));
    }

    @Test
    void aChangeThatKeepsEveryLineInPlaceIsShownAsItIs() {
        assertThat(ReadView.of("a\nb\n", "A\nb\n[kcp: footer]")).isEqualTo(new ReadView("A\nb\n[kcp: footer]", ""));
    }
}
