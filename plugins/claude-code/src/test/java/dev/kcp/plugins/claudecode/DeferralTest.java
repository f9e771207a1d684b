package dev.kcp.plugins.claudecode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kcp.api.hook.ToolsDeferred;
import dev.kcp.api.json.JsonValue;
import dev.kcp.api.project.Project;
import dev.kcp.api.transcript.SessionCatalog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeferralTest {
    private record Catalog(List<Set<String>> sessions) implements SessionCatalog {
        @Override
        public List<Set<String>> toolsCalled(String agent, int limit) {
            return agent.equals("claude") ? sessions.stream().limit(limit).toList() : List.of();
        }

        @Override
        public List<About> list(@Nullable Project project, Instant since) {
            throw new UnsupportedOperationException();
        }

        @Override
        public About find(String id) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Dialogue read(About session) {
            throw new UnsupportedOperationException();
        }
    }

    private final List<Set<String>> sessions = new ArrayList<>(Collections.nCopies(20, Set.of("Bash")));
    private AgentRig rig;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        rig = new AgentRig(root);
        rig.kcp.offer(SessionCatalog.class, new Catalog(sessions));
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void toolsThatNoRecentSessionCalledAreDeferredAndNamedButNeverACoreTool() throws Exception {
        assertThat(deferred(request())).containsExactly("Workflow", "ListAgents");
        assertThat(rig.reply(request()).get("context").text()).endsWith("ToolSearch: Workflow, ListAgents");

        sessions.add(Set.of("Workflow"));
        assertThat(deferred(request())).containsExactly("ListAgents");

        sessions.addAll(0, Collections.nCopies(30, Set.of("Bash")));
        assertThat(deferred(request())).as("the call is 51 sessions ago").contains("Workflow");
    }

    @Test
    void nineteenSessionsAreTooFew() throws Exception {
        sessions.removeLast();

        assertThat(deferred(request())).isEmpty();
        assertThat(rig.reply(request()).has("context")).isFalse();
    }

    @Test
    void nothingIsDeferredWhereToolSearchIsOff() throws Exception {
        assertThat(deferred(request().with("tools", List.of("Bash", "Workflow"))))
                .isEmpty();
    }

    @Test
    void theSettingOrKcpOffStopsIt() throws Exception {
        rig.reply(rig.event("ModCommand").with("args", "off"));
        assertThat(deferred(request())).isEmpty();
        assertThat(deferred(request().with("session_id", "other"))).isNotEmpty();

        rig.kcp.set("hooks.defer_tools", "false");
        assertThat(deferred(request().with("session_id", "other"))).isEmpty();
    }

    @Test
    void aConversationThatHasBegunKeepsWhatItsTranscriptLists() throws Exception {
        JsonValue resumed = request().with("is_new", false);
        assertThat(deferred(resumed)).as("one that began without a daemon").isEmpty();

        list("Workflow");
        sessions.add(Set.of("Workflow"));
        rig.kcp.set("hooks.defer_tools", "false");
        assertThat(deferred(resumed)).containsExactly("Workflow");
        assertThat(rig.reply(resumed).has("context")).isFalse();
    }

    @Test
    void afterASingleRequestTheNoteKeepsTheChoiceButConfirmsNothing() throws Exception {
        String note = rig.reply(request()).get("context").text();
        assertThat(rig.read(request()).event()).isInstanceOfSatisfying(ToolsDeferred.class, event -> {
            assertThat(event.note()).isEqualTo(note);
            assertThat(event.charsByTool()).isEmpty();
        });
        String noted = """
                {"type":"attachment","attachment":{"type":"hook_additional_context","content":["%s"]}}
                """.formatted(note);
        String reply = """
                {"type":"assistant","message":{"content":[{"type":"text","text":"Hello"}]}}
                """;
        JsonValue resumed = request().with("is_new", false);

        rig.write("s.jsonl", noted + reply);
        assertThat(deferred(resumed)).containsExactly("Workflow", "ListAgents");
        assertThat(rig.read(resumed).event()).isNull();
        assertThat(rig.read(inTranscript("ModDeferred").with("chars", Map.of("Workflow", 3_000)))
                        .event())
                .isNull();

        rig.write("s.jsonl", reply + noted);
        assertThat(deferred(resumed)).as("a later record only quotes it").isEmpty();
    }

    @Test
    void onlyWhatTheClientHasListedIsReported() throws Exception {
        JsonValue report = inTranscript("ModDeferred").with("chars", Map.of("Workflow", 3_000, "ListAgents", 900));
        list("WebFetch");
        assertThat(rig.read(report).event()).isNull();
        assertThat(rig.reply(report).get("confirmed").isTrue()).isFalse();

        list("Workflow");
        assertThat(rig.read(report).event())
                .isInstanceOfSatisfying(
                        ToolsDeferred.class,
                        event -> assertThat(event.charsByTool()).isEqualTo(Map.of("Workflow", 3_000)));
        assertThat(rig.reply(report).get("confirmed").isTrue()).isTrue();
    }

    /** The transcript also has a prompt that quotes a listing, and ends in a torn line. */
    private void list(String tool) throws IOException {
        rig.write("s.jsonl", """
                {"type":"user","message":{"content":"deferred_tools_delta"},"addedNames":["ListAgents"]}
                {"type":"attachment","attachment":{"type":"deferred_tools_delta","addedNames":["%s"]}}
                {"type":"attachment","attachment":{"type":"deferred_tools_delta","addedNames":["ListAgents"
                """.formatted(tool));
    }

    private JsonValue inTranscript(String event) {
        return rig.event(event)
                .with("transcript_path", rig.home.resolve("s.jsonl").toString());
    }

    private JsonValue request() {
        return inTranscript("ModDefer")
                .with("tools", List.of("Bash", "Write", "Agent", "ToolSearch", "Workflow", "ListAgents"))
                .with("is_new", true);
    }

    private List<String> deferred(JsonValue request) throws Exception {
        return rig.reply(request).get("defer").items().stream()
                .map(JsonValue::text)
                .toList();
    }
}
