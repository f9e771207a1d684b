package dev.kcp.plugins.transcriptindex.recall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.plugins.transcriptindex.History;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StoredSessionsTest {
    @Test
    void theToolsOfTheLatestSessionsIncludeSubagentsAndSessionsWithoutCallsComeLast() throws Exception {
        try (var history = new History()) {
            history.session("old").prompt("one").call("Workflow", Map.of(), "done", false);
            history.session("new")
                    .after(Duration.ofHours(1))
                    .prompt("two")
                    .bash("ls", "a.txt")
                    .subagent("a1")
                    .call("Monitor", Map.of(), "done", false);
            history.session("chat").after(Duration.ofHours(2)).prompt("three").answer("hello");
            history.scan();
            SessionCatalog catalog = history.kcp.services(SessionCatalog.class).getFirst();

            assertThat(catalog.toolsCalled("claude", 1)).containsExactly(Set.of("Bash", "Monitor"));
            assertThat(catalog.toolsCalled("claude", 9))
                    .containsExactly(Set.of("Bash", "Monitor"), Set.of("Workflow"), Set.of());
            assertThat(catalog.toolsCalled("codex", 9)).isEmpty();
        }
    }
}
