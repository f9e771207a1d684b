package dev.kcp.plugins.transcriptindex.notes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.Session;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Role;
import dev.kcp.api.service.Repairer;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.plugins.transcriptindex.History;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RememberToolTest {
    private static final Caller USER = caller("", History.PROJECT);
    private static final Caller AGENT = caller("session-1", History.PROJECT);

    @AutoClose
    final History history = new History();

    @Test
    void aNoteIsKeptListedReplacedAndForgotten() {
        Note first = keep(USER, "Use \"npm\"\r\nhere");
        assertThat(list(AGENT))
                .matches(first.id() + " \\d{4}-\\d\\d-\\d\\d by the user: \\Q\"Use \\\"npm\\\" here\"\\E");
        assertThat(history.search("npm")).containsExactly(first.id());
        assertThat(Notes.divide(history.kcp.index().get(first.id()).orElseThrow()))
                .singleElement()
                .returns(Role.PINNED, IndexStore.Passage::role);

        var second = (Note)
                call(AGENT, "Use pnpm", first.id().toUpperCase(Locale.ROOT), "").data();
        assertThat(list(USER)).hasLineCount(1).endsWith("by an agent: \"Use pnpm\"");
        assertThat(history.kcp.index().get(first.id())).isEmpty();

        assertThat(call(AGENT, "", "", second.id()).text()).contains("Forgot", "Use pnpm");
        assertThat(list(USER)).startsWith("This project has no notes");
    }

    @Test
    void theSameTextIsKeptOnceAndStaysTheUsers() {
        keep(AGENT, "Use pnpm");
        Note confirmed = keep(USER, "use PNPM");
        assertThat(keep(AGENT, "Use pnpm").id()).isEqualTo(confirmed.id());
        assertThat(list(USER)).isEqualTo(confirmed.line());
    }

    @Test
    void anAgentReachesOnlyItsOwnProjectsNotes() {
        Note note = keep(USER, "Use pnpm");
        Caller stranger = caller("session-2", Path.of("/other"));
        assertThat(list(stranger)).doesNotContain("pnpm");
        assertThatThrownBy(() -> call(stranger, null, null, note.id())).hasMessageContaining("has no note");
        assertThatThrownBy(() -> call(stranger, "Use yarn", note.id(), null)).hasMessageContaining("has no note");
        assertThat(call(caller("", Path.of("/other")), null, null, note.id()).text())
                .startsWith("Forgot");
    }

    @Test
    void aNoteHoldsNothingThatAPersonCannotSee() {
        assertThat(keep(AGENT, "Use\u202e pnpm\u001b[8m" + Character.toString(0xE0041))
                        .text())
                .isEqualTo("Use pnpm");
    }

    @Test
    void badInputIsRefusedAndChangesNothing() {
        Note note = keep(USER, "x".repeat(500));
        assertThatThrownBy(() -> call(USER, "y".repeat(501), note.id(), null)).hasMessageContaining("500 characters");
        assertThatThrownBy(() -> call(USER, " ", note.id(), null)).hasMessageContaining("give the text");
        assertThatThrownBy(() -> call(USER, "New", null, note.id())).hasMessageContaining("one thing");
        history.kcp.forget("session-1");
        assertThatThrownBy(() -> call(AGENT, "New", note.id(), null)).hasMessageContaining("not kept");
        assertThat(list(USER)).isEqualTo(note.line());

        for (int number = 2; number <= 100; number++) {
            keep(USER, "Note " + number);
        }
        assertThatThrownBy(() -> keep(USER, "One more"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("at most 100");
        assertThat(call(USER, "One more", note.id(), null).text()).contains("It replaces " + note.id());
    }

    @Test
    void aRepairListsANoteWhoseRowWasLost() throws Exception {
        history.kcp
                .index()
                .put(List.of(new Document(
                        "m000001",
                        Notes.COLLECTION,
                        "",
                        "Use pnpm",
                        history.kcp.clock().instant(),
                        "/project",
                        Map.of(Note.AUTHOR, Note.USER))));
        for (Repairer repairer : history.kcp.services(Repairer.class)) {
            repairer.repair();
        }
        assertThat(list(USER)).endsWith("by the user: \"Use pnpm\"");
    }

    @Test
    void theBriefGivesTheUsersNotesFirstAlsoAfterACompaction() throws Exception {
        keep(USER, "Never deploy on Fridays");
        assertThat(brief("startup")).hasLineCount(2).endsWith("by the user: \"Never deploy on Fridays\"");

        history.session("past")
                .prompt("Add the tax to the basket")
                .answer("The tax is in. Shall I round it up as well?");
        history.scan();
        for (int number = 1; number <= 9; number++) {
            keep(AGENT, "Note " + number + " " + "x".repeat(80));
        }
        assertThat(brief("clear"))
                .hasSizeLessThanOrEqualTo(600)
                .containsSubsequence("Fridays", "by an agent: \"Note 9", "more; kcp_remember", "round it up")
                .doesNotContain("…");
        assertThat(brief("compact"))
                .hasSizeLessThanOrEqualTo(600)
                .contains("Fridays")
                .doesNotContain("last session");
        assertThat(brief("resume")).isEmpty();

        keep(USER, "\"".repeat(500));
        assertThat(brief("startup")).hasSizeLessThanOrEqualTo(600).contains("…\"\n10 more", "round it up");
    }

    @Test
    void itsCallsAreNotStoredWithTheSession() throws Exception {
        var session = history.session("past")
                .prompt("Keep that")
                .call("mcp__plugin_kcp_kcp__kcp_remember", Map.of("text", "Use pnpm"), "Kept: Use pnpm", false)
                .bash("kcp remember 'Use pnpm'", "Kept: Use pnpm");
        history.scan();
        assertThat(history.text(session.key())).isEqualTo("> Keep that\n");
    }

    private String brief(String source) {
        return String.join("\n", history.kcp.raise(history.kcp.events().start(source)));
    }

    private Note keep(Caller caller, String text) {
        history.kcp.advance(Duration.ofSeconds(1));
        return (Note) call(caller, text, null, null).data();
    }

    private String list(Caller caller) {
        return call(caller, null, null, null).text();
    }

    private Reply call(Caller caller, @Nullable String text, @Nullable String replace, @Nullable String forget) {
        return history.kcp.call("remember", new RememberTool.Arguments(text, replace, forget, false, 0), caller);
    }

    private static Caller caller(String sessionId, Path folder) {
        return new Caller(new Session(sessionId, null, folder, null), Map.of());
    }
}
