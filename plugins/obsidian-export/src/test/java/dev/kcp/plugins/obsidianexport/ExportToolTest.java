package dev.kcp.plugins.obsidianexport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.project.Project;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportToolTest {
    /** Sessions of the project {@code shop}, which began an hour apart. */
    private static final class Sessions implements SessionCatalog {
        private final Map<String, List<Turn>> turns = new LinkedHashMap<>();

        void say(String id, boolean byUser, String text) {
            turns.computeIfAbsent(id, _ -> new ArrayList<>()).add(new Turn(byUser, text));
        }

        @Override
        public List<About> list(Project project, Instant since) {
            return turns.keySet().stream()
                    .map(this::find)
                    .filter(session -> !session.ended().isBefore(since))
                    .toList();
        }

        @Override
        public About find(String id) {
            Instant time = LocalDateTime.of(
                            2026, 3, 1, List.copyOf(turns.keySet()).indexOf(id), 0)
                    .atZone(ZoneId.systemDefault())
                    .toInstant();
            return new About(
                    id,
                    id,
                    "toy",
                    "/src/shop",
                    "",
                    "",
                    time,
                    time,
                    turns.get(id).getFirst().text(),
                    0,
                    0);
        }

        @Override
        public Dialogue read(About session) {
            return new Dialogue(turns.get(session.id()), List.of());
        }
    }

    private final Sessions sessions = new Sessions();

    @AutoClose
    private final FakeContext kcp =
            new FakeContext().offer(SessionCatalog.class, sessions).start(new ObsidianExportPlugin());

    @TempDir
    Path vault;

    @BeforeEach
    void aVaultAndASession() {
        kcp.set("integration.vault_path", vault.toString());
        sessions.say("first", true, "Fix #2: a/b [wip]?");
        sessions.say("first", false, "The ocelot is fixed");
    }

    @Test
    void likeNamesAreNumberedAndASecondExportChangesNothing() {
        sessions.say("second", true, "FIX 2 a b wip");

        assertThat(export(List.of(), null, "work")).contains("3 created");

        assertThat(vault.resolve("kcp/shop/shop.md"))
                .content()
                .contains("|2026-03-01 Fix 2 a b wip]]", "|2026-03-01 FIX 2 a b wip 2]]");
        assertThat(export(List.of(), null, "work")).contains("3 unchanged");
        assertThat(export(List.of(), Instant.parse("2026-04-01T00:00:00Z"))).contains("No session matches");
    }

    @Test
    void aSecondExportFindsAMovedNoteAndKeepsTheUsersEdits() throws IOException {
        export(List.of(), null);
        Path note = vault.resolve("kcp/shop/Sessions/2026-03-01 Fix 2 a b wip.md");
        Path moved = Files.move(note, vault.resolve("Mine.md"));
        Files.writeString(
                moved,
                Files.readString(moved)
                        .replace("## Assistant\n", "## Assistant\nMy remark\n")
                        .replace("\n", "\r\n"));
        sessions.say("first", true, "And the margay?");

        assertThat(export(List.of("first"), null, "later")).contains("2 updated");

        assertThat(moved)
                .content()
                .containsOnlyOnce("My remark\r\n")
                .containsOnlyOnce("ocelot")
                .contains("And the margay?\r\n", "  - later\r\n");
        assertThat(note.getParent()).isEmptyDirectory();
        assertThat(vault.resolve("kcp/shop/shop.md"))
                .content()
                .contains("[[Mine|Mine]]")
                .doesNotContain("wip");
    }

    @Test
    void aVaultThatIsMissingOrNotSetIsRefused() {
        assertThatThrownBy(() -> kcp.call(
                        "export", new ExportTool.Arguments(List.of(), null, null, List.of(), vault.resolve("missing"))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("is no folder");
        kcp.set("integration.vault_path", "");
        assertThatThrownBy(() -> export(List.of(), null))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("integration.vault_path");
    }

    private String export(List<String> ids, Instant since, String... tags) {
        return kcp.call("export", new ExportTool.Arguments(ids, null, since, List.of(tags), null))
                .text();
    }
}
