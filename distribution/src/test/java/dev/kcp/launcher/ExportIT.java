package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.harness.McpClient;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Checks exports with real sessions, sync and forgetting. The tests share a daemon, and each goes on with the last one's vault. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ExportIT {
    @AutoClose
    private static final Sandbox sandbox = new Sandbox();

    private static final Path vault = sandbox.home.resolve("vault");
    private static final Path note = vault.resolve("kcp/shop/Sessions/2026-03-01 Fix 2 a b wip.md");
    private static final Transcript session = new Transcript(sandbox, "first", Path.of("/src/shop"));

    @BeforeAll
    static void aVaultAndASession() throws Exception {
        Files.createDirectory(vault);
        sandbox.environment.put("TZ", "UTC");
        sandbox.write("config.yaml", "embeddings:\n  enabled: false\nintegration:\n  vault_path: ~/vault\n");
        session.prompt("Fix #2: a/b [wip]?")
                .edit(Path.of("/src/shop/Basket.java"))
                .answer("The ocelot is [[fixed]], with password=hunter2hunter2x");
        sandbox.kcp("scan").ok();
    }

    @Test
    @Order(1)
    void sessionsBecomeSafelyNamedNotesAlsoWithoutTheirTranscripts() throws Exception {
        Files.delete(session.file);

        assertThat(sandbox.kcp("export", "--tag", "work").ok()).contains("2 created");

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
    }

    @Test
    @Order(2)
    void aSyncedVaultGivesNoDoubleHitsButFindsWhatTheUserAdded() throws Exception {
        try (var client = new McpClient(sandbox)) {
            client.initialize();
            assertThat(client.text("bpx_promote", Map.of("query", "ocelot", "name", "Ocelot", "project", "shop")))
                    .contains("Saved 1 hit");
        }
        assertThat(vault.resolve("kcp/shop/Ocelot.md")).content().contains("kcp show " + session.key());
        sandbox.kcp("knowledge", "add", vault.toString()).ok();

        assertThat(sandbox.kcp("search", "ocelot wip", "--json").json().findValuesAsText("collection"))
                .containsExactly("sessions");
        assertThat(sandbox.kcp("knowledge", "links", note.toString()).ok())
                .contains("-> kcp/shop/shop.md", "<- kcp/shop/Ocelot.md")
                .doesNotContain("fixed");

        String exported = Files.readString(note);
        Files.writeString(note, "A caracal of my own\n", StandardOpenOption.APPEND);
        sandbox.kcp("knowledge", "sync").ok();
        assertThat(sandbox.kcp("knowledge", "search", "caracal").ok())
                .contains(note + ":" + Files.readAllLines(note).size());
        Files.writeString(note, exported);
    }

    @Test
    @Order(3)
    void aPromotedExcerptIsFoundInItsNoteOnceItsSourceHasGone() throws Exception {
        sandbox.kcp("index", "log", "-c", "The kakapo was deployed.").ok();
        sandbox.kcp("promote", "kakapo", "-n", "Lesson", "-p", "/src/shop").ok();
        sandbox.kcp("knowledge", "sync").ok();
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
    @Order(4)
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
        sandbox.kcp("knowledge", "sync").ok();

        assertThat(sandbox.kcp("forget", "--project", "/src/deal").err()).contains("3 deleted", edited.toString());

        assertThat(edited).hasContent(text);
        assertThat(everythingIn(vault)).doesNotContainIgnoringCase("initech").contains("ocelot");
        sandbox.kcp("knowledge", "sync").ok();
        assertThat(sandbox.kcp("search", "globex caracal", "--json").ok())
                .contains("My caracal")
                .doesNotContain("Globex");
    }

    @Test
    @Order(5)
    void forgottenTextLeavesNamesFoldersAndLinksAlsoInAVaultThatWasAway() throws Exception {
        new Transcript(sandbox, "door", Path.of("/src/shop"))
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
}
