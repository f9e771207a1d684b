package dev.kcp.plugins.claudecode.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.api.hook.Session;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.claudecode.ClaudeCodePlugin;
import dev.kcp.plugins.claudecode.transcript.TranscriptParser;
import dev.kcp.testkit.FakeContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionCheckTest {
    private static final String CLOSING =
            "\n[kcp: 900 lines (23,000 chars) cut to 5 lines (161 chars). Full text: the tool kcp_show, or kcp show oc44877b23073]";
    private static final String CLIPPED =
            "a".repeat(5_000) + "\n\n... [20000 characters truncated] ...\n\n" + "b".repeat(5_000);
    private static final JsonMapper JSON = new JsonMapper();

    @TempDir
    Path home;

    @AutoClose
    private final FakeContext kcp = new FakeContext().start(new ClaudeCodePlugin());

    private final Map<String, Long> seen = new HashMap<>();
    private final Map<String, Long> counted = new HashMap<>();
    private Instant now = Instant.now().minus(Duration.ofHours(1));

    @Test
    void aSoundSessionHasItsSubagentsCutsCountedAndACopyOnlyOnce() throws IOException {
        new Transcript("s", "2.1.358", true)
                .result("1", CLOSING, true)
                .result("1", CLOSING, true)
                .counted(2);
        new Transcript("s/subagents/agent-a", "2.1.358", true).result("2", CLOSING, false);

        assertThat(check())
                .containsExactly(
                        "OK the hooks of session s (Claude Code 2.1.358) reached kcp, and the mod ran",
                        "OK in session s, the model got 2 of the 2 cuts that kcp counted",
                        "OK in session s, 1 of 1 long failure arrived whole");
    }

    @Test
    void cutsThatNeverArrivedAreAFaultWhichALaterSessionWithoutCutsDoesNotHide() throws IOException {
        new Transcript("lost", "2.1.358", true)
                .result("1", "whole", false)
                .result("2", "whole", false)
                .counted(2);
        new Transcript("quiet", "2.1.358", true).result("1", "short", false).counted(0);
        assertThat(check()).last().isEqualTo("FAULT in session lost, the model got 0 of the 2 cuts that kcp counted");

        new Transcript("updated", "2.1.359", true).result("1", "short", false).counted(0);
        assertThat(check()).singleElement().asString().startsWith("OK");
    }

    @Test
    void oneMissingCutAndAClippedFailureAreWarnings() throws IOException {
        new Transcript("s", "2.1.358", true)
                .result("1", CLIPPED, true)
                .result("2", CLOSING.replace("Full text", "As it arrived"), true)
                .counted(2);

        assertThat(check())
                .satisfiesExactly(
                        way -> assertThat(way).startsWith("OK"),
                        cuts -> assertThat(cuts).startsWith("WARNING").contains("1 of the 2 cuts"),
                        failures -> assertThat(failures).startsWith("WARNING").contains("0 of 2 long failures"));
        kcp.set("hooks.shorten_failures", "false");
        assertThat(check()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.1.200", "2.1.358"})
    void aSessionWithoutTheModIsAWarningThatSaysWhatIsLost(String version) throws IOException {
        new Transcript("s", version, false)
                .result("1", CLOSING, false)
                .result("2", CLIPPED, true)
                .counted(1);

        assertThat(check())
                .satisfiesExactly(
                        way -> assertThat(way)
                                .startsWith("WARNING")
                                .contains("the mod did not run", "failures are not shortened"),
                        cuts -> assertThat(cuts).startsWith("OK"));
    }

    @Test
    void anotherPluginsModIsNotTakenForKcps() throws IOException {
        var session = new Transcript("s", "2.1.358", true);
        session.modCuts = false;
        session.result("1", CLOSING, false).result("2", CLOSING, false).counted(2);

        assertThat(check()).first().asString().contains("the mod did not run");
    }

    @Test
    void aSessionThatKcpMissedIsAFaultUnlessItsClientIsOldOrItEndedDuringAStart() throws IOException {
        new Transcript("old", "2.1.45", false).result("1", "ok", false);
        assertThat(check()).singleElement().asString().startsWith("WARNING").contains("2.1.45");

        var brief = new Transcript("brief", "2.1.358", true)
                .result("1", "ok", false)
                .hook("hook_success", "command", "plugin:kcp:kcp/kcp_hook");
        assertThat(check()).singleElement().asString().startsWith("WARNING").contains("before the daemon");

        now = now.plus(Duration.ofMinutes(5));
        brief.result("2", "ok", false);
        assertThat(check()).singleElement().asString().startsWith("FAULT hooks are not working");
    }

    @Test
    void onlyTheErrorsOfKcpsOwnHooksAreShown() throws IOException {
        var session = new Transcript("s", "2.1.358", true)
                .result("1", "ok", false)
                .hook("hook_non_blocking_error", "stderr", "MCP server 'plugin:kcp:kcp' not connected")
                .hook("hook_non_blocking_error", "stderr", "prettier: not found");
        seen.put("s", 0L);
        assertThat(check()).singleElement().asString().startsWith("FAULT").endsWith("not connected");

        session.counted(0);
        assertThat(check())
                .last()
                .asString()
                .startsWith("WARNING 1 hook of kcp's failed")
                .endsWith("not connected");
    }

    private List<String> check() throws IOException {
        var user = new Caller(new Session("", null, home, null), Map.of("HOME", home.toString()));
        return new SessionCheck(new FakeCheckup(user, seen, counted), new TranscriptParser(kcp.json()), kcp.config())
                .run().stream()
                        .map(finding -> finding.level() + " " + finding.detail())
                        .toList();
    }

    /** Writes records as the client does, a second apart. */
    private final class Transcript {
        private final String id;
        private final String version;
        private final boolean hasMod;
        boolean modCuts;

        Transcript(String id, String version, boolean hasMod) {
            this.id = id;
            this.version = version;
            this.hasMod = hasMod;
            modCuts = hasMod;
        }

        Transcript result(String callId, String text, boolean failed) throws IOException {
            ObjectNode call = record("assistant");
            call.putObject("message")
                    .putArray("content")
                    .addObject()
                    .put("type", "tool_use")
                    .put("id", callId)
                    .put("name", "Bash");
            ObjectNode result = record("user")
                    .put("toolResultScreened", hasMod)
                    .put("toolResultRewritten", modCuts && text.contains("[kcp: "));
            result.putObject("message")
                    .putArray("content")
                    .addObject()
                    .put("type", "tool_result")
                    .put("tool_use_id", callId)
                    .put("content", text)
                    .put("is_error", failed);
            return append(call).append(result);
        }

        Transcript hook(String type, String field, String text) throws IOException {
            ObjectNode record = record("attachment");
            record.putObject("attachment").put("type", type).put(field, text);
            return append(record);
        }

        void counted(long cuts) {
            seen.put(id, cuts + 1);
            counted.put(id, cuts);
        }

        private ObjectNode record(String type) {
            now = now.plusSeconds(1);
            return JSON.createObjectNode()
                    .put("type", type)
                    .put("version", version)
                    .put("timestamp", now.toString())
                    .put("isSidechain", id.contains("/"));
        }

        private Transcript append(ObjectNode record) throws IOException {
            Path file = home.resolve(".claude/projects/p/" + id + ".jsonl");
            Files.createDirectories(file.getParent());
            Files.writeString(file, record + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            Files.setLastModifiedTime(file, FileTime.from(now));
            return this;
        }
    }
}
