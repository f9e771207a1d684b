package dev.kcp.plugins.obsidianexport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileNamesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Fix #2: a/b [wip]?; Fix 2 a b wip",
                "../../etc/passwd; etc passwd",
                "CON; CON_",
                "nul.txt; nul_.txt",
                "--help; help",
                "Größe 迁移.; Größe 迁移",
                "...; ''"
            })
    void aNameIsSafeEverywhere(String given, String safe) {
        assertThat(FileNames.safe(given)).isEqualTo(safe);
    }

    @Test
    void theWidestNameLeavesRoomForADateAndANumber() {
        assertThat(FileNames.safe("🌲".repeat(500)).getBytes(UTF_8).length).isBetween(100, 230);
    }
}
