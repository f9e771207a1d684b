package dev.kcp.plugins.gemini.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.Session;
import dev.kcp.api.install.Client;
import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.testkit.FakeInstallation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegistrationTest {
    private final Registration registration = new Registration();

    @TempDir
    private Path root;

    private Path settings;
    private Installation kcp;

    @BeforeEach
    void makeUser() throws IOException {
        settings = root.resolve(".gemini/settings.json");
        kcp = installation("my kcp");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{}",
                "\uFEFF{\r\n\t// mine\r\n\t\"ui\": {} /* too */\r\n}\r\n",
                "{ // only this\n}",
                "{\"hooks\": { }, \"mcpServers\": {}}",
                "{\"hooks\": {\"AfterTool\": [{\"hooks\": [{\"command\": \"x\"}]} // mine\n], \"SessionEnd\": []}, \"mcpServers\": {\"a\": {}}}",
                "{\"mcpServers\": {\"kcp\": {\"command\": \"kcp\", \"args\": [\"mcp\"]}}}",
                "{\"hooks\": {\"AfterTool\": [{\"hooks\": [{\"command\": \"kcp hook --agent gemini\"}]}]}}"
            })
    void aSecondInstallChangesNothingAndUninstallRestoresEveryByte(String before) throws IOException {
        write(settings, before);

        registration.install(kcp);
        String installed = Files.readString(settings);
        registration.install(kcp);

        assertThat(Files.readString(settings)).isEqualTo(installed).doesNotContain("trust");
        assertThat(installed.split("hook --agent gemini", -1)).hasSize(GeminiSettings.EVENTS.size() + 1);
        assertThat(faults()).isEmpty();
        registration.uninstall(kcp);
        assertThat(Files.readString(settings)).isEqualTo(before);
        assertThat(status()).isEqualTo(Client.Status.FOUND);
    }

    @Test
    void uninstallDeletesWhatInstallHadToMake() throws IOException {
        assertThat(status()).isEqualTo(Client.Status.ABSENT);
        registration.install(kcp);
        assertThat(status()).isEqualTo(Client.Status.REGISTERED);

        registration.uninstall(kcp);

        assertThat(settings.getParent()).doesNotExist();
    }

    @Test
    void laterEditsAreKept() throws IOException {
        registration.install(kcp);
        String edited = Files.readString(settings)
                .replaceFirst("\"timeout\":10000}", "$0,{\"command\":\"mine\"}")
                .replaceFirst("\"description\"", "\"trust\":true,$0");
        write(settings, edited);

        registration.install(kcp);
        assertThat(settings).hasContent(edited);
        registration.uninstall(kcp);

        assertThat(Files.readString(settings))
                .isEqualToIgnoringWhitespace("{\"hooks\":{\"SessionStart\":[{\"hooks\":[{\"command\":\"mine\"}]}]}}");
    }

    @Test
    void anotherHomeTakesOverAndTheFirstLeavesItsEntries() throws IOException {
        Installation other = installation("other");
        registration.install(kcp);
        registration.install(other);
        assertThat(faults()).hasSize(2);

        registration.uninstall(kcp);

        assertThat(Files.readString(settings))
                .doesNotContain("my kcp")
                .contains(other.launcher().toString());
    }

    @Test
    void aFileThatCannotBeParsedIsLeftAloneWithItsLineNamed() throws IOException {
        write(settings, "{\n\"a\": 1\n\"b\": 2}");

        assertThatThrownBy(() -> registration.check(kcp))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(settings + ":3: ");
        assertThat(status()).isEqualTo(Client.Status.FOUND);
        assertThat(faults()).singleElement().asString().startsWith(settings + ":3: ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            system.json                        | {"hooksConfig": {"enabled": false}}     | hooks are switched off
            system-defaults.json               | {"mcp": {"allowed": ["other"]}}         | not among those allowed
            project/.gemini/settings.json      | {"hooksConfig": {"disabled": ["kcp"]}}  | hooks are disabled
            project/.gemini/settings.json      | {"mcp": {"excluded": ["kcp"]}}          | server is excluded
            .gemini/mcp-server-enablement.json | {"kcp": {"enabled": false}}             | server is disabled
            """)
    void doctorNamesTheFileThatBlocksKcp(String file, String json, String detail) throws IOException {
        registration.install(kcp);
        write(root.resolve(".gemini/trustedFolders.json"), "{\"%s/sibling\": \"TRUST_PARENT\"}".formatted(root));
        write(root.resolve(file), json);

        assertThat(faults())
                .singleElement()
                .asString()
                .contains(detail, root.resolve(file).toString());
    }

    @Test
    void inAFolderThatIsNotTrustedDoctorSaysSoAndIgnoresItsSettings() throws IOException {
        registration.install(kcp);
        write(
                root.resolve(".gemini/trustedFolders.json"),
                "{\"%1$s\": \"TRUST_FOLDER\", \"%1$s/project\": \"DO_NOT_TRUST\"}".formatted(root));
        write(root.resolve("project/.gemini/settings.json"), "{\"hooksConfig\": {\"enabled\": false}}");

        assertThat(registration.examine(kcp))
                .singleElement()
                .extracting(Finding::detail)
                .asString()
                .contains("does not trust");
    }

    @Test
    void besideTheUsersOwnServerTheHooksOfAnotherHomeStay() throws IOException {
        write(settings, "{\"mcpServers\": {\"kcp\": {\"command\": \"mine\"}}}");
        registration.install(kcp);
        registration.install(installation("other"));
        String others = Files.readString(settings);

        registration.uninstall(kcp);

        assertThat(settings).content().isEqualTo(others);
    }

    @Test
    void aRegistrationWithoutAReceiptIsFoundThoughItsPathHasQuotes() throws IOException {
        kcp = installation("it's \"kcp\"");
        registration.install(kcp);
        PrivateFiles.delete(kcp.home());

        assertThat(status()).isEqualTo(Client.Status.REGISTERED);
    }

    @Test
    void settingsThatCannotBeReadAreNoRegistrationAndDoctorSaysSo() throws IOException {
        Files.createDirectories(settings);

        assertThat(status()).isEqualTo(Client.Status.FOUND);
        assertThat(faults()).singleElement().asString().contains("cannot be read");
    }

    private Installation installation(String home) throws IOException {
        var user = new Caller(
                new Session("", null, Files.createDirectories(root.resolve("project")), null),
                Map.of(
                        "HOME",
                        root.toString(),
                        "GEMINI_CLI_SYSTEM_SETTINGS_PATH",
                        root.resolve("system.json").toString()));
        var installation = new FakeInstallation(user, root.resolve(home));
        write(installation.launcher(), "");
        return installation;
    }

    private Client.Status status() throws IOException {
        return registration.client(kcp).orElseThrow().status();
    }

    private List<String> faults() throws IOException {
        return registration.examine(kcp).stream()
                .filter(finding -> finding.level() == Finding.Level.FAULT)
                .map(Finding::detail)
                .toList();
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
