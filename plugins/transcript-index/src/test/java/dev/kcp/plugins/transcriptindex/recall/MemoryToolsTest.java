package dev.kcp.plugins.transcriptindex.recall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Route;
import dev.kcp.plugins.transcriptindex.History;
import dev.kcp.plugins.transcriptindex.SessionFile;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MemoryToolsTest {
    @AutoClose
    final History history = new History();

    private final SessionFile old = history.session("old");
    private final SessionFile recent = history.session("recent").after(Duration.ofDays(2));

    @BeforeEach
    void scan() throws Exception {
        old.prompt("Plan the migration " + "step ".repeat(9_000) + "finis")
                .subagent("a9876543210")
                .prompt("Check the schema")
                .answer("The schema drifted.");
        recent.prompt("Run the migration")
                .edit("src/Queue.java")
                .edit(".claude/worktrees/gone/README.md")
                .subagent("b9876543210")
                .prompt("Check the schema again");
        history.scan();
    }

    @Test
    void aSearchIsPaged() {
        assertThat(text("kcp_memory_search", Map.of("query", "migration", "limit", 1)))
                .contains(recent.key(), "from offset 1")
                .doesNotContain(old.key());
        assertThat(text("kcp_memory_search", Map.of("query", "migration", "offset", 1, "project", "")))
                .startsWith(old.key());
    }

    @Test
    void sessionsAreListedAndCounted() {
        assertThat(text("kcp_memory_list", Map.of("project", "/project", "limit", 5)))
                .hasLineCount(2)
                .startsWith(recent.key());
        assertThat(text("kcp_memory_list", Map.of("project", "/other"))).isEqualTo("No session matches.");
        assertThat(text("kcp_memory_stats", Map.of())).contains("2 sessions", "2 subagents");
    }

    @Test
    void subagentsAreFoundByTheirSession() {
        assertThat(text("kcp_memory_subagent_search", Map.of("query", "schema", "parent_session_id", old.id)))
                .contains("a9876543:1")
                .doesNotContain("b9876543");
        assertThat(text("kcp_memory_session_tree", Map.of("session_id", old.key() + ":1")))
                .hasLineCount(2)
                .contains("\n  a9876543");
        assertThat(text("agents list", Map.of("session", recent.key())))
                .hasLineCount(1)
                .startsWith("b9876543");
    }

    @Test
    void aLongSessionIsShownInPages() {
        assertThat(text("kcp_memory_session_detail", Map.of("session_id", old.id)))
                .hasSizeLessThan(14_000)
                .contains("page 1 of 4")
                .doesNotContain("finis");
        assertThat(text("kcp_memory_session_detail", Map.of("session_id", old.key(), "page", 4)))
                .contains("finis");
    }

    @Test
    void aSessionOrAPartThatIsNotThereIsRefused() {
        assertThatThrownBy(() -> text("session", Map.of("session_id", "nonesuch")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no session");
        assertThatThrownBy(() -> text("session", Map.of("session_id", old.key() + ":9")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no part");
    }

    @Test
    void aFileIsFoundByTheEndOfItsPath() {
        assertThat(text("history", Map.of("file", "Queue.java")))
                .hasLineCount(1)
                .startsWith(recent.key())
                .contains("changed", "/project/src/Queue.java");
        assertThat(text("history", Map.of("file", "ueue.java"))).startsWith("No session touched");
    }

    @Test
    void aFileInAnAgentsWorktreeIsTheProjectsOwn() {
        assertThat(text("history", Map.of("file", "README.md")))
                .startsWith(recent.key())
                .doesNotContain("worktrees");
    }

    @Test
    void theRoutesOfKcpMemoryKeepTheirPortAndTheirJson() {
        assertThat(history.routes())
                .filteredOn(route -> route.legacyPort() == 7735)
                .map(Route::path)
                .containsExactlyInAnyOrder("/health", "/search", "/sessions", "/stats", "/scan");
        assertThat(history.data("/health", Map.of()).fields())
                .containsEntry("status", "ok")
                .containsEntry("sessions", 2);
        assertThat(history.data("/sessions", Map.of()).get("sessions").items())
                .map(item -> item.get("session_id").text())
                .containsExactly(recent.id, old.id);
        assertThat(history.data("/search", Map.of("q", "finis")).get("results").items())
                .map(item -> item.get("slug").text())
                .containsExactly("-project");
    }

    private String text(String tool, Map<String, ?> arguments) {
        return history.call(tool, arguments).text();
    }
}
