package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.McpClient;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExportIT {
    @RegisterExtension
    final Sandbox sandbox = new Sandbox();

    private final Path vault = sandbox.home.resolve("vault");
    private final Path note = vault.resolve("kcp/shop/Sessions/2026-03-01 Fix 2 a b wip.md");
    private final Path index = vault.resolve("kcp/shop/shop.md");
    private final Transcript session = new Transcript(sandbox, "first", Path.of("/src/shop"));

    @BeforeEach
    void aVaultAndASession() throws Exception {
        Files.createDirectory(vault);
        sandbox.environment.put("TZ", "UTC");
        sandbox.write("config.yaml", "embeddings:\n  enabled: false\nintegration:\n  vault_path: ~/vault\n");
        session.prompt("Fix #2: a/b [wip]?")
                .edit(Path.of("/src/shop/Basket.java"))
                .answer("The ocelot is [[fixed]], with password=hunter2hunter2x");
        sandbox.kcp("scan").ok();
    }

    @Test
    void sessionsBecomeSafelyNamedNotesAlsoWithoutTheirTranscripts() throws Exception {
        new Transcript(sandbox, "second", Path.of("/src/shop"))
                .at(Instant.parse("2026-03-01T13:00:00Z"))
                .prompt("FIX 2 a b wip");
        sandbox.kcp("scan").ok();
        Files.delete(session.file);

        assertThat(sandbox.kcp("export", "--tag", "work").ok()).contains("3 created");

        assertThat(note)
                .content()
                .contains(
                        "title: \"Fix #2: a/b [wip]?\"",
                        "tags:\n  - kcp/session\n  - project/shop\n  - work\n",
                        "[[kcp/shop/shop|shop]]",
                        "- Changed: `Basket.java`",
                        "The ocelot is \\[\\[fixed]]",
                        "kcp session " + session.key())
                .doesNotContain("hunter2");
        assertThat(index).content().contains("|2026-03-01 Fix 2 a b wip]]", "|2026-03-01 FIX 2 a b wip 2]]");
        assertThat(sandbox.kcp("export", "--tag", "work").ok()).contains("3 unchanged");
        assertThat(sandbox.kcp("export", "--since", "2026-04-01").ok()).contains("No session matches");
    }

    @Test
    void aSecondExportFindsAMovedNoteAndKeepsTheUsersEdits() throws Exception {
        sandbox.kcp("export").ok();
        Path moved = Files.move(note, vault.resolve("Mine.md"));
        Files.writeString(
                moved,
                Files.readString(moved)
                        .replace("## Assistant\n", "## Assistant\nMy remark\n")
                        .replace("\n", "\r\n"));
        session.prompt("And the margay?");
        sandbox.kcp("scan").ok();

        assertThat(sandbox.kcp("export", session.key(), "--tag", "later").ok()).contains("2 updated");

        assertThat(moved)
                .content()
                .containsOnlyOnce("My remark\r\n")
                .containsOnlyOnce("ocelot")
                .contains("And the margay?\r\n", "  - later\r\n");
        assertThat(note.getParent()).isEmptyDirectory();
        assertThat(index).content().contains("[[Mine|Mine]]").doesNotContain("wip");
    }

    @Test
    void aSyncedVaultGivesNoDoubleHitsButFindsWhatTheUserAdded() throws Exception {
        sandbox.kcp("export").ok();
        sandbox.kcp("promote", "ocelot", "-n", "Ocelot", "-p", "shop").ok();
        sandbox.kcp("knowledge", "add", vault.toString()).ok();

        assertThat(sandbox.kcp("search", "ocelot wip", "--json").json().findValuesAsText("collection"))
                .containsExactly("sessions");
        assertThat(sandbox.kcp("knowledge", "links", note.toString()).ok())
                .contains("-> kcp/shop/shop.md", "<- kcp/shop/Ocelot.md")
                .doesNotContain("fixed");

        Files.writeString(note, "A caracal of my own\n", StandardOpenOption.APPEND);
        sandbox.kcp("knowledge", "sync").ok();
        assertThat(sandbox.kcp("knowledge", "search", "caracal").ok())
                .contains(note + ":" + Files.readAllLines(note).size());
    }

    @Test
    void aPromotedExcerptIsFoundInItsNoteOnceItsSourceHasGone() throws Exception {
        sandbox.kcp("index", "log", "-c", "The kakapo was deployed.").ok();
        sandbox.kcp("promote", "kakapo", "-n", "Lesson", "-p", "/src/shop").ok();
        sandbox.kcp("knowledge", "add", vault.toString()).ok();
        assertThat(sandbox.kcp("search", "kakapo", "--json").json().findValuesAsText("collection"))
                .containsExactly("outputs");

        sandbox.kcp("index", "log", "-c", "Something else.").ok();
        sandbox.kcp("knowledge", "sync").ok();

        for (String words : List.of("kakapo", "lesson")) {
            assertThat(sandbox.kcp("search", words, "--json").json().findValuesAsText("path"))
                    .containsExactly(vault.resolve("kcp/shop/Lesson.md").toString());
        }
        assertThat(sandbox.kcp("knowledge", "sync").ok()).contains("0 changed");
    }

    @Test
    void promotingAddsOnlyNewHitsAndStaysInTheVault() throws Exception {
        try (var client = new McpClient(sandbox)) {
            client.initialize();
            assertThat(client.text(
                            "bpx_promote", Map.of("query", "ocelot", "name", "../../Kept", "project", "../shop")))
                    .contains("Saved 1 hit");
        }
        Path kept = vault.resolve("kcp/shop/Kept.md");
        assertThat(sandbox.kcp("promote", "ocelot", "-n", "../../Kept", "-p", "Shop")
                        .ok())
                .contains("already");
        assertThat(kept)
                .content()
                .containsOnlyOnce("The ocelot is")
                .contains("## Promoted Content", "kcp show " + session.key());
        assertThat(index).content().contains("[[kcp/shop/Kept|Kept]]");

        assertThat(sandbox.kcp("promote", "\"zebra crossing\"", "-n", "a", "-p", "b")
                        .refusal())
                .contains("nothing matches");
        assertThat(sandbox.kcp("promote", "ocelot", "-n", "..", "-p", "b").refusal())
                .contains("'name'");
        Files.createSymbolicLink(vault.resolve("kcp/out"), sandbox.project);
        assertThat(sandbox.kcp("promote", "ocelot", "-n", "a", "-p", "out").refusal())
                .contains("out of the vault");
        assertThat(sandbox.project).isEmptyDirectory();
        assertThat(sandbox.kcp("export", "--vault", "missing").refusal()).contains("is no folder");
        sandbox.write("config.yaml", "");
        assertThat(sandbox.kcp("export").refusal()).contains("integration.vault_path");
    }

    @Test
    void forgottenTextLeavesNamesFoldersAndLinksAlsoInAVaultThatWasAway() throws Exception {
        new Transcript(sandbox, "second", Path.of("/src/shop"))
                .prompt("The code of the door at the back of the hall: qu$x/zilla99");
        sandbox.kcp("scan").ok();
        Path other = Files.createDirectory(sandbox.home.resolve("other"));
        sandbox.kcp("export", "--project", "shop").ok();
        sandbox.kcp("export", "--vault", other.toString()).ok();
        sandbox.kcp("promote", "door", "-n", "About qu$x/zilla99", "-p", "shop").ok();
        Path away = Files.move(other, sandbox.home.resolve("away"));

        assertThat(sandbox.kcp("forget", "--text", "qu$x/zilla99").err())
                .contains("3 rewritten", other + " cannot be reached");
        sandbox.kcp("forget", "--text", "shop").ok();
        Files.move(away, other);
        sandbox.kcp("export", "--vault", other.toString(), "--since", "2030-01-01")
                .ok();

        for (Path root : List.of(vault, other)) {
            assertThat(everythingIn(root))
                    .doesNotContain("zilla", "hall qu", "shop")
                    .contains(
                            "ocelot",
                            "[[kcp/forgotten/forgotten|forgotten]]",
                            "[[kcp/forgotten/Sessions/2026-03-01 Fix 2");
        }
        assertThat(sandbox.kcp("export").ok()).doesNotContain("created", "failed");
    }

    @Test
    void aForgottenProjectsNotesGoAndAnEditedOneIsListedAndNotSearched() throws Exception {
        new Transcript(sandbox, "second", Path.of("/src/deal")).prompt("Globex takeover");
        new Transcript(sandbox, "third", Path.of("/src/deal")).prompt("Initech merger");
        sandbox.kcp("scan").ok();
        sandbox.kcp("export").ok();
        sandbox.kcp("promote", "initech", "-n", "Initech", "-p", "shop", "-l", "1")
                .ok();
        Path edited = vault.resolve("kcp/deal/Sessions/2026-03-01 Globex takeover.md");
        String text =
                Files.readString(edited).replace("\nGlobex takeover\n", "\nGlobex takeover, I said\n") + "My caracal\n";
        Files.writeString(edited, text);
        sandbox.kcp("knowledge", "add", vault.toString()).ok();

        assertThat(sandbox.kcp("forget", "--project", "/src/deal").err()).contains("3 deleted", edited.toString());

        assertThat(edited).hasContent(text);
        assertThat(everythingIn(vault)).doesNotContainIgnoringCase("initech").contains("ocelot");
        sandbox.kcp("knowledge", "sync").ok();
        assertThat(sandbox.kcp("search", "globex caracal", "--json").ok())
                .contains("My caracal")
                .doesNotContain("Globex");
    }

    private static String everythingIn(Path root) throws Exception {
        var all = new StringBuilder();
        try (var files = Files.walk(root)) {
            for (Path file : files.toList()) {
                all.append(root.relativize(file))
                        .append('\n')
                        .append(Files.isRegularFile(file) ? Files.readString(file) : "");
            }
        }
        return all.toString();
    }

    @Test
    void taskVaultMakesTheNoteWhereItIsSet() throws Exception {
        Path program = Files.writeString(sandbox.home.resolve("stub"), """
                #!/bin/sh
                case $1 in
                new-output) [ "$4" != unknown ] || { echo "no such project" >&2; exit 3; }
                    printf -- '---\\nproject: %s\\n---\\n# %s\\n' "$4" "$2" >"$HOME/vault/$2.md" ;;
                path) echo "$HOME/vault/$3.md" ;;
                esac
                """);
        sandbox.write("config.yaml", "integration:\n  taskvault_bin: ~/stub\n");
        assertThat(sandbox.kcp("promote", "ocelot", "-n", "a", "-p", "b").refusal())
                .contains("was not found");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));

        sandbox.kcp("promote", "ocelot", "-n", "My cats", "-p", "C#").ok();

        assertThat(vault.resolve("My cats.md"))
                .content()
                .startsWith("---\nproject: C#\nkcp_id:")
                .containsSubsequence("# My cats", "## Promoted Content", "The ocelot is");
        assertThat(sandbox.kcp("promote", "ocelot", "-n", "a", "-p", "unknown").refusal())
                .contains("exit 3 no such project");
        assertThat(sandbox.kcp("promote", "ocelot", "-n", "../a", "-p", "b").refusal())
                .contains("without slashes");
    }
}
