package dev.kcp.runtime.base.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.tool.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFileTest {
    @TempDir
    Path folder;

    private Path file;
    private ConfigFile config;

    @BeforeEach
    void open() {
        file = folder.resolve("config.yaml");
        config = new ConfigFile(file);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "daemon:\n  idle_seconds: 7",
                "\uFEFF\r\n# 😀\r\nDaemon:\r\n\r\n    IDLE_SECONDS: '7'  \r\n",
                "daemon.idle_seconds: 7",
                "---\ndaemon: {idle_seconds: 7}\nhooks:\n"
            })
    void aFileReadsTheSameHoweverItWasSaved(String text) throws IOException {
        assertThat(mistakes(text)).isEmpty();
        assertThat(config.get(RuntimeSettings.IDLE_SECONDS)).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# nothing\n", "---\n", "daemon:\n  idle_seconds:\n"})
    void anEmptyFileGivesTheDefaults(String text) throws IOException {
        assertThat(mistakes(text)).isEmpty();
        assertThat(config.get(RuntimeSettings.IDLE_SECONDS)).isEqualTo(900);
    }

    @Test
    void aMisspeltKeyOrBadValueIsReportedWithItsLineAndCostsOnlyItself() throws IOException {
        assertThat(
                        mistakes(
                                "daemon:\n  idle_secnds: 5\nbackup:\n  snapshots: maybe\noriginals:\n  max_mb: 3\n  retention_days: 0\n"))
                .containsExactly(
                        file + ":2: unknown key 'daemon.idle_secnds'; did you mean 'daemon.idle_seconds'?",
                        file + ":4: backup.snapshots must be true or false, not 'maybe'",
                        file + ":7: originals.retention_days must be a whole number from 1 to 3650, not '0'");
        assertThat(config.get(RuntimeSettings.ORIGINALS_MB)).isEqualTo(3);
        assertThat(config.get(RuntimeSettings.RETENTION_DAYS)).isEqualTo(14);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"daemon:\n\tidle_seconds: 5", "daemon.idle_seconds: 5\ndaemon: {idle_seconds: 6}", "\njust words"
            })
    void aFileThatCannotBeReadNamesTheLine(String text) throws IOException {
        assertThat(mistakes(text)).singleElement().asString().startsWith(file + ":2: ");
    }

    @Test
    void theKeysOfAPluginThatIsNotRunningPass() throws IOException {
        Files.writeString(file, "team:\n  colour: red\n");
        assertThat(config.refresh().mistakes(RuntimeSettings.ALL, false, Map.of()))
                .isEmpty();
        assertThat(config.refresh().mistakes(RuntimeSettings.ALL, true, Map.of()))
                .hasSize(1);
    }

    @Test
    void settingAKeyKeepsCommentsAndLayout() throws IOException {
        Files.writeString(
                file,
                "# 😀 mine\r\nplugins:\r\n    disabled:\r\n      - a\r\n      - b\r\n# next\r\noriginals:\r\n    max_mb: 3 # small\r\n");
        config.set(RuntimeSettings.DISABLED_PLUGINS, List.of("a", "x: y"));
        config.set(RuntimeSettings.ORIGINALS_MB, List.of("4"));
        config.set(RuntimeSettings.RETENTION_DAYS, List.of("2"));
        config.set(RuntimeSettings.SNAPSHOTS, List.of("off"));
        assertThat(Files.readString(file))
                .isEqualTo(
                        "# 😀 mine\r\nplugins:\r\n    disabled: [a, \"x: y\"]\r\n# next\r\noriginals:\r\n    retention_days: 2\r\n    max_mb: 4 # small\r\nbackup:\r\n  snapshots: off\r\n");
        assertThat(config.get(RuntimeSettings.SNAPSHOTS)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "originals: {max_mb: 3}",
                "originals:",
                "originals:\n  retention_days:\n",
                "originals.retention_days: 9",
                "originals:\n  retention_days: [1]"
            })
    void aKeyCanBeSetInAnyLayout(String text) throws IOException {
        Files.writeString(file, text);
        config.set(RuntimeSettings.RETENTION_DAYS, List.of("2"));
        assertThat(config.get(RuntimeSettings.RETENTION_DAYS)).isEqualTo(2);
    }

    @Test
    void aBadValueIsNotWritten() {
        assertThatThrownBy(() -> config.set(RuntimeSettings.IDLE_SECONDS, List.of("soon")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("whole number");
        assertThat(file).doesNotExist();
    }

    @Test
    void aTypoInAPrivacyKeyIsNoticedHoweverItIsSpelt() {
        assertThat(List.of(
                        "pirvacy: {mask_patterns: [a]}",
                        "privacy: {exlude: [a]}",
                        "privacy: {mask_patterns: ['(']}",
                        "a: ["))
                .noneMatch(text -> ConfigParser.parse(text).isSoundAboutPrivacy());
        assertThat(List.of("", "privacy: {exclude: [a]}", "fetch: {allow_private: [a]}", "daemon: {idle_seconds: x}"))
                .allMatch(text -> ConfigParser.parse(text).isSoundAboutPrivacy());
    }

    private List<String> mistakes(String text) throws IOException {
        Files.writeString(file, text);
        return config.refresh().mistakes(RuntimeSettings.ALL, true, Map.of()).stream()
                .map(config::describe)
                .toList();
    }
}
