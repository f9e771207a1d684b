package dev.kcp.plugins.claudecode.mod;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class NumberedLinesTest {
    private static final String READ =
            "40\tint a() {\n41\t}\n42\t\n43\tint b() {\n44\t  key();\n45\t}\n\n<system-reminder>Mind.</system-reminder>";

    private final NumberedLines file = NumberedLines.parse(READ).orElseThrow();

    @Test
    void theStagesGetTheFilesTextAlone() {
        assertThat(file.content()).isEqualTo("int a() {\n}\n\nint b() {\n  key();\n}");
        assertThat(file.after()).isEqualTo("\n\n<system-reminder>Mind.</system-reminder>");
        assertThat(NumberedLines.parse("     1→old\n     2→client")
                        .orElseThrow()
                        .content())
                .isEqualTo("old\nclient");
        assertThat(NumberedLines.parse("File does not exist.")).isEmpty();
    }

    @Test
    void linesThatWereChangedInPlaceKeepTheirNumbers() {
        assertThat(file.number(file.content().replace("key", "***") + "\n[kcp: end]"))
                .contains("\n44\t  ***();\n45\t}\n[kcp: end]");
    }

    @Test
    void linesAfterAGapHaveTheirTrueNumbers() {
        assertThat(file.number("int a() {\n[kcp: gap]\n  key();\n}\n[kcp: end]"))
                .isEqualTo("40\tint a() {\n[kcp: gap]\n44\t  key();\n45\t}\n[kcp: end]");
        assertThat(file.number("\nint b() {\n[kcp: end]")).isEqualTo("42\t\n43\tint b() {\n[kcp: end]");
    }

    @Test
    void aLineThatMayBeOneOfSeveralGetsNoNumber() {
        assertThat(file.number("[kcp: gap]\n}\n[kcp: end]")).isEqualTo("[kcp: gap]\n}\n[kcp: end]");
    }
}
