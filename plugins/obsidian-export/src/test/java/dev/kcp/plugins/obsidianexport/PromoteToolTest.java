package dev.kcp.plugins.obsidianexport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Document;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.support.ShellPermissions;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PromoteToolTest {
    @AutoClose
    private final FakeContext kcp = new FakeContext().start(new ObsidianExportPlugin());

    @TempDir
    Path home;

    private Path vault;

    @BeforeEach
    void aVaultAndAHit() throws IOException {
        vault = Files.createDirectory(home.resolve("vault"));
        kcp.set("integration.vault_path", "~/vault");
        kcp.index()
                .put(List.of(
                        new Document("a:1", "sessions", "Fix", "The ocelot is fixed", Instant.EPOCH, "", Map.of())));
    }

    @Test
    void promotingAgainAddsOnlyNewHits() {
        assertThat(promote("ocelot", "../../Kept", "../shop")).contains("Saved 1 hit");
        assertThat(promote("ocelot", "../../Kept", "Shop")).contains("already");

        assertThat(vault.resolve("kcp/shop/Kept.md"))
                .content()
                .containsOnlyOnce("The ocelot is")
                .contains("## Promoted Content", "kcp show a:1");
        assertThat(vault.resolve("kcp/shop/shop.md")).content().contains("[[kcp/shop/Kept|Kept]]");
    }

    @Test
    void nothingIsWrittenWithoutAHitOrANameOrOutsideTheVault() throws IOException {
        Path outside = Files.createDirectory(home.resolve("outside"));
        Files.createSymbolicLink(Files.createDirectory(vault.resolve("kcp")).resolve("out"), outside);

        assertThat(refusal("\"zebra crossing\"", "a", "b")).contains("nothing matches");
        assertThat(refusal("ocelot", "..", "b")).contains("'name'");
        assertThat(refusal("ocelot", "a", "out")).contains("out of the vault");
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void taskVaultMakesTheNoteWhereItIsSet() throws IOException {
        Path program = Files.writeString(home.resolve("stub"), """
                #!/bin/sh
                case $1 in
                new-output) [ "$4" != unknown ] || { echo "no such project" >&2; exit 3; }
                    printf -- '---\\nproject: %s\\n---\\n# %s\\n' "$4" "$2" >"$HOME/vault/$2.md" ;;
                path) echo "$HOME/vault/$3.md" ;;
                esac
                """);
        kcp.set("integration.vault_path", "").set("integration.taskvault_bin", "~/stub");
        assertThat(refusal("ocelot", "a", "b")).contains("was not found");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));

        promote("ocelot", "My cats", "C#");

        assertThat(vault.resolve("My cats.md"))
                .content()
                .startsWith("---\nproject: C#\nkcp_id:")
                .containsSubsequence("# My cats", "## Promoted Content", "The ocelot is");
        assertThat(refusal("ocelot", "a", "unknown")).contains("exit 3 no such project");
        assertThat(refusal("ocelot", "../a", "b")).contains("without slashes");
    }

    @Test
    void aShellThatMayWriteNoFileGetsNoNoteButTheMcpToolWritesOne() {
        kcp.offer(Permissions.class, new ShellPermissions("Otter"));
        var agent = new Caller(
                new Session("", null, home, null),
                Map.of("HOME", home.toString()),
                (_, _) -> {},
                InputStream.nullInputStream(),
                true);

        assertThatThrownBy(() -> kcp.call("promote", new PromoteTool.Command("ocelot", "a", "b", 3, null), agent))
                .hasMessageContaining("Otter's shell does not let kcp write");
        assertThatThrownBy(() ->
                        kcp.call("export", new ExportTool.Arguments(List.of(), null, null, List.of(), null), agent))
                .hasMessageContaining("Otter's shell does not let kcp write");
        assertThat(vault).isEmptyDirectory();

        assertThat(kcp.call("kcp_promote", new PromoteTool.Call("ocelot", "a", "b"), agent)
                        .text())
                .contains("Saved 1 hit");
    }

    private String promote(String query, String name, String project) {
        var caller = new Caller(
                new Session("", null, home, null), Map.of("HOME", home.toString(), "PATH", System.getenv("PATH")));
        return kcp.call("promote", new PromoteTool.Command(query, name, project, 3, null), caller)
                .text();
    }

    private String refusal(String query, String name, String project) {
        return assertThatThrownBy(() -> promote(query, name, project))
                .isInstanceOf(BadInputException.class)
                .actual()
                .getMessage();
    }
}
