package dev.kcp.plugins.codex.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.hook.Session;
import dev.kcp.api.install.Client;
import dev.kcp.api.install.Finding;
import dev.kcp.api.install.Installation;
import dev.kcp.api.tool.Caller;
import dev.kcp.support.ChildProcess;
import dev.kcp.testkit.FakeInstallation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegistrationTest {
    private static final String USERS_HOOKS =
            "\uFEFF{\r\n  \"hooks\": {\r\n    \"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"beep\"}]}]\r\n  }\r\n}\r\n";

    @TempDir
    Path user;

    final Registration registration = new Registration();
    Installation kcp;
    Path config;
    Path hooks;

    @BeforeEach
    void findFiles() {
        kcp = installation(user.resolve("my kcp"));
        config = user.resolve(".codex/config.toml");
        hooks = user.resolve(".codex/hooks.json");
    }

    @Test
    void whatInstallMadeIsGoneAfterUninstall() throws IOException {
        registration.install(kcp);
        assertThat(registration.client(kcp).orElseThrow().status()).isEqualTo(Client.Status.REGISTERED);
        assertThat(config)
                .content()
                .contains("KCP_HOME = \"" + kcp.home() + "\"", "env_vars = [\"A_HOME\", \"B_HOME\"]")
                .doesNotContain("trusted");

        registration.uninstall(kcp);
        assertThat(user.resolve(".codex")).doesNotExist();
        assertThat(registration.client(kcp).orElseThrow().status()).isEqualTo(Client.Status.ABSENT);
    }

    @Test
    void aSecondInstallChangesNothingAndUninstallRestoresLinkedFiles() throws IOException {
        write(hooks, USERS_HOOKS);
        Files.createSymbolicLink(config, Files.writeString(user.resolve("dotfile"), "model = 'x'"));
        registration.install(kcp);
        String first = Files.readString(config) + Files.readString(hooks);
        registration.install(kcp);
        assertThat(Files.readString(config) + Files.readString(hooks)).isEqualTo(first);

        registration.uninstall(kcp);
        assertThat(Files.readString(hooks)).isEqualTo(USERS_HOOKS);
        assertThat(config).isSymbolicLink().content().isEqualTo("model = 'x'");
    }

    @Test
    void aBrokenFileIsRefusedWithItsLineAndNeitherIsChanged() throws IOException {
        write(config, "a = 1\nb = = 2\n");
        assertThatThrownBy(() -> registration.install(kcp)).hasMessageContaining("config.toml:2: not valid TOML");
        assertThat(hooks).doesNotExist();

        write(config, "a = 1\n");
        write(hooks, "{\n\n]");
        assertThatThrownBy(() -> registration.install(kcp)).hasMessageContaining("hooks.json:3: not valid JSON");
        assertThat(config).hasContent("a = 1\n");
    }

    @Test
    void theUsersOwnServerStays() throws IOException {
        String own = "[mcp_servers.kcp]\ncommand = 'mine'\n";
        write(config, own);
        registration.install(kcp);
        assertThat(registration.report(kcp).lines()).anyMatch(line -> line.contains("Your own MCP server"));

        registration.uninstall(kcp);
        assertThat(config).content().isEqualTo(own);
    }

    @Test
    void anInstallFromAnotherHomeTakesThePlaceOfTheFirst() throws IOException {
        write(hooks, USERS_HOOKS);
        registration.install(kcp);
        registration.install(installation(user.resolve("second")));
        assertThat(Files.readString(config) + Files.readString(hooks))
                .contains("second", "beep")
                .doesNotContain("my kcp");
    }

    @Test
    void doctorNamesWhatBlocksTheHooksAndTheServer() throws IOException {
        write(hooks, USERS_HOOKS);
        registration.install(kcp);
        assertThat(registration.examine(kcp))
                .map(Finding::detail)
                .containsExactly("Codex skips kcp's hooks until you trust them");

        String untrusted = Files.readString(config);
        for (HookEntry entry : HookEntry.ALL) {
            Files.writeString(
                    config,
                    "[hooks.state.'%s:%s:%d:0']\ntrusted_hash = 'x'\n"
                            .formatted(hooks, entry.label(), entry.event().equals("Stop") ? 1 : 0),
                    StandardOpenOption.APPEND);
        }
        assertThat(registration.examine(kcp)).map(Finding::level).containsExactly(Finding.Level.OK);

        write(config, untrusted + "enabled = false\n[features]\nhooks = false\n");
        write(hooks, USERS_HOOKS);
        assertThat(registration.examine(kcp).toString())
                .contains("server is disabled", "switched off", "lacks kcp's hooks");
    }

    @Test
    void aServerOfTheUsersThatNamesAHomeStays() throws IOException {
        String own = "[mcp_servers.kcp]\ncommand = 'kcp'\nargs = ['mcp', '--agent', 'codex']\nenv.KCP_HOME = '/mine'\n";
        write(config, own);

        registration.install(kcp);

        assertThat(config).content().isEqualTo(own);
    }

    @Test
    void takingOverLeavesTheUsersLaterHooksWhereTheyAreTrusted() throws IOException {
        registration.install(kcp);
        String mine = "{\"hooks\":[{\"command\":\"beep\"}]}";
        write(hooks, Files.readString(hooks).replaceFirst("\"timeout\":10}]}", "$0," + mine));
        Installation second = installation(user.resolve("our kcp"));
        String expected = Files.readString(hooks).replace("my kcp", "our kcp");

        registration.install(second);

        assertThat(hooks).content().contains(mine).isEqualTo(expected);
    }

    @Test
    void neitherAStrayFileNorBrokenSettingsAreARegistration() throws IOException {
        write(kcp.home().resolve(Registration.RECEIPTS.folder()).resolve(".DS_Store"), "x");
        write(config, "= =");
        Files.createDirectory(hooks);

        assertThat(registration.client(kcp).orElseThrow().status()).isEqualTo(Client.Status.FOUND);
    }

    @Test
    void aRegistrationWithoutReceiptsIsFoundAndRemoved() throws IOException {
        kcp = installation(user.resolve("it's \"kcp\""));
        write(hooks, USERS_HOOKS);
        registration.install(kcp);
        PrivateFiles.delete(kcp.home());

        assertThat(registration.client(kcp).orElseThrow().status()).isEqualTo(Client.Status.REGISTERED);
        registration.uninstall(kcp);
        assertThat(hooks).content().isEqualTo(USERS_HOOKS);
    }

    @Test
    void doctorReportsAFileThatCannotBeRead() throws IOException {
        Files.createDirectories(config);

        assertThat(registration.examine(kcp))
                .map(Finding::detail)
                .singleElement()
                .asString()
                .contains("cannot be read");
    }

    @Test
    void theHooksLineRunsFromAPathWithQuotesAndAnEqualsSign() throws IOException, InterruptedException {
        kcp = installation(user.resolve("it's \"a=$b\""));
        PrivateFiles.replaceScript(kcp.launcher(), "#!/bin/sh\necho \"$KCP_HOME $*\"\n");
        var shell = new ChildProcess(
                List.of("/bin/sh", "-c", HookEntry.command(kcp)),
                user,
                Map.of("PATH", "/usr/bin:/bin"),
                Duration.ofMinutes(1));

        assertThat(shell.capture(4_096).out()).isEqualToIgnoringNewLines(kcp.home() + " hook --agent codex");
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private Installation installation(Path home) {
        var caller = new Caller(new Session("", null, user, null), Map.of("HOME", user.toString()));
        return new FakeInstallation(caller, home).reading("A_HOME", "B_HOME");
    }
}
