package dev.kcp.plugins.claudecode.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.tool.BadInputException;
import dev.kcp.settings.Receipt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClaudeSettingsTest {
    private static final Path MARKETPLACE = Path.of("/home/dev/it's \"kcp\"/claude");

    @TempDir
    Path folder;

    static Stream<String> settings() {
        return Stream.of(
                "",
                "{}",
                "{ }\n",
                "{\"model\":\"größe 😀\"}",
                "\uFEFF{\r\n\t\"permissions\": {\r\n\t\t\"allow\": [],\r\n\t\t\"deny\": [\"Bash(rm:*)\"]\r\n\t}\r\n}\r\n",
                "{\"permissions\": {}, \"enabledPlugins\": {\"other@x\": true}, \"n\": 1.50}",
                "{\"permissions\": {\"allow\": [\"mcp__plugin_kcp_kcp__kcp_show\"]}}",
                """
                {
                  "permissions": { "allow": ["Bash(ls:*)"] },
                  "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say \\"done\\""}]}]}
                }
                """);
    }

    @ParameterizedTest
    @MethodSource("settings")
    void uninstallRestoresEveryByteAndASecondInstallChangesNone(String before) throws IOException {
        Files.writeString(file(), before);
        Receipt receipt = install();
        String installed = Files.readString(file());
        assertThat(read().registers(MARKETPLACE)).isTrue();
        assertThat(read().allows("mcp__plugin_kcp_kcp__kcp_search")).isTrue();

        install();
        assertThat(Files.readString(file())).isEqualTo(installed);
        read().unregister(receipt);
        assertThat(Files.readString(file())).isEqualTo(before);
    }

    @Test
    void aFileThatInstallMadeIsRemoved() throws IOException {
        Receipt receipt = install();
        read().unregister(receipt);
        assertThat(file()).doesNotExist();
    }

    @Test
    void whatTheUserAddedSinceTheInstallStays() throws IOException {
        Receipt receipt = install();
        Files.writeString(file(), Files.readString(file()).replace("\"allow\": [", "\"allow\": [\"Bash(ls:*)\", "));
        read().unregister(receipt);
        assertThat(read().tree()).hasToString("{\"permissions\":{\"allow\":[\"Bash(ls:*)\"]}}");
    }

    @Test
    void anOlderEntryIsReplacedNotDoubled() throws IOException {
        Files.writeString(
                file(),
                "{\"extraKnownMarketplaces\": {\"kcp\": {\"source\": {\"source\": \"directory\", \"path\": \"/old\"}}}, \"enabledPlugins\": {\"kcp@kcp\": false}}");
        install();
        assertThat(read().registers(MARKETPLACE)).isTrue();
        assertThat(Files.readString(file())).doesNotContain("/old").containsOnlyOnce("kcp@kcp");
    }

    @Test
    void aLinkedFileStaysLinkedAndKeepsItsPermissions() throws IOException {
        Path real = Files.writeString(folder.resolve("dotfile.json"), "{}");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(file(), real);
        install();
        assertThat(file()).isSymbolicLink();
        assertThat(real).content().contains("kcp@kcp");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{\n\"a\": 1,\n}", "{\n\n// note\n}", "{\n\"permissions\": {\n\"allow\": \"Bash\"}}", "{}\n\n{}"
            })
    void aFileThatCannotBeUnderstoodIsRefusedByItsLine(String text) throws IOException {
        Files.writeString(file(), text);
        assertThatThrownBy(this::install).isInstanceOf(BadInputException.class).hasMessageStartingWith(file() + ":3: ");
        assertThat(Files.readString(file())).isEqualTo(text);
    }

    private Receipt install() throws IOException {
        Receipt receipt = read().receipt(Instant.EPOCH);
        read().register(MARKETPLACE, List.of("kcp_show", "kcp_search"));
        return receipt;
    }

    private ClaudeSettings read() throws IOException {
        return new ClaudeSettings(file());
    }

    private Path file() {
        return folder.resolve("settings.json");
    }
}
