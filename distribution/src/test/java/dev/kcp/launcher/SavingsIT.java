package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Databases;
import dev.kcp.harness.McpClient;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code kcp replay}, and the tokens and the bill in {@code kcp stats}. */
class SavingsIT {
    private static final String LOG = Payloads.build(700);

    @RegisterExtension
    final Sandbox box = new Sandbox();

    private final StringBuilder transcript = new StringBuilder();
    private String time = "";

    @Test
    void aReplayReportsByToolAndCommandAndLeavesNoTrace() throws Exception {
        Path ran = box.root.resolve("ran");
        call("Bash", Map.of("command", "./report.sh; touch " + ran), LOG, false);
        call(
                "Bash",
                Map.of("command", "mvn verify"),
                "Exit code 1\n" + LOG.substring(0, 9_000) + "\n" + Payloads.ERROR,
                true);
        Path file = save();
        // A fork begins with a copy of its parent.
        Files.writeString(
                file.resolveSibling("fork.jsonl"),
                "\uFEFF" + transcript.toString().replace("\n", "\r\n\r\n") + "{torn");

        JsonNode report =
                box.kcp("replay", file.getParent().toString(), "--json").json();
        assertThat(report.get("results").asInt()).isEqualTo(2);
        assertThat(report.get("cuts").asInt()).isEqualTo(2);
        assertThat(report.get("added_chars").asInt()).isGreaterThan(1_000);
        JsonNode tokens = report.get("estimated_tokens");
        assertThat(tokens.get("by_command").findValuesAsText("name")).containsExactly("report.sh", "mvn");
        assertThat(tokens.get("unfiltered").findValuesAsText("name")).containsExactly("report.sh");
        assertThat(tokens.get("whole_sessions").asInt()).isEqualTo(1_000_000);
        assertThat(tokens.get("session_share").asDouble())
                .isEqualTo(tokens.get("net_saved").asDouble() / 1_000_000)
                .isPositive();

        assertThat(ran).doesNotExist();
        assertThat(box.kcp("stats", "--json").json().findValues("results")).allMatch(count -> count.asInt() == 0);
        assertThat(box.kcp("search", "mvn", "--json").json()).isEmpty();
        assertThat(box.kcpHome().resolve("usage.db")).doesNotExist();

        assertThat(box.kcp("replay", "nowhere").refusal()).contains("nowhere does not exist");
        assertThat(box.kcp("replay", ".").refusal()).contains("holds no transcripts");
    }

    @Test
    void anEditOfAHiddenLineIsChargedAsReadingTheFileAgain() throws Exception {
        call("Read", Map.of("file_path", "/a.log"), LOG, false);
        call(
                "Edit",
                Map.of("file_path", "/a.log", "old_string", LOG.lines().toList().get(300)),
                "Done.",
                false);
        JsonNode report = box.kcp("replay", save().toString(), "--json").json();
        assertThat(report.get("read_back_chars").asInt()).isEqualTo(LOG.length());
        assertThat(report.get("net_saved_chars").asInt()).isNegative();
    }

    @Test
    void aRerunOnAnotherDayIsNoRepeat() throws Exception {
        for (String day : List.of("01", "02", "02")) {
            time = "2026-01-" + day + "T10:00:00Z";
            call("Bash", Map.of("command", "cat a.txt"), LOG, false);
        }
        assertThat(box.kcp("replay", save().toString(), "--json")
                        .json()
                        .get("cuts")
                        .asInt())
                .isOne();
    }

    @Test
    void statsGiveTheShareOfWholeSessionsAndChargeWhatIsReadBack() throws Exception {
        call("Bash", Map.of("command", "pwd"), "/", false);
        String path = save().toString();
        String shown = box.hook(
                        Payloads.success(box.project, "./report.sh", LOG).put("transcript_path", path))
                .at("/hookSpecificOutput/updatedToolOutput/stdout")
                .asText();
        box.kcp("daemon", "stop").ok();
        JsonNode before = box.kcp("stats", "--json").json().get("estimated_tokens");
        assertThat(before.get("baseline").asInt()).isBetween(LOG.length() / 6, LOG.length() / 2);
        assertThat(before.get("session_share").asDouble()).isBetween(0.001, 0.02);

        box.hook(Payloads.success(box.project, "kcp show " + Payloads.idIn(shown), LOG));
        assertThat(box.kcp("stats", "--json")
                        .json()
                        .at("/estimated_tokens/net_saved")
                        .asInt())
                .isNegative();
        for (int n = 0; n < 2; n++) {
            box.hook(Payloads.success(box.project, "./notes.sh " + n, prose(n).substring(0, 3_000)));
        }
        assertThat(box.kcp("stats").ok()).contains("are not known", "Costliest without a filter", "kcp manifest new");
    }

    @Test
    void statsPriceARealFoldOutlastTheTranscriptAndAreForgottenWithTheSession() throws Exception {
        var session = new Transcript(box, "folded", box.project);
        box.hook(event(session, "ModStatus"));
        box.hook(event(session, "UserPromptSubmit").put("prompt", "Read"));
        session.at(Instant.now().minusSeconds(1)).sending(100_000, 0).answer("Read");
        ObjectNode fold = event(session, "Fold").put("trigger", "kcp").put("context_tokens", 100_000);
        ArrayNode messages = fold.putArray("messages");
        for (int n = 0; n < 20; n++) {
            messages.addPOJO(Map.of(
                    "role",
                    "assistant",
                    "toolUses",
                    List.of(Map.of("tool_use_id", "t" + n, "tool", "Read", "input", Map.of("file_path", "/" + n)))));
            messages.addPOJO(
                    Map.of("role", "user", "toolResults", List.of(Map.of("tool_use_id", "t" + n, "text", prose(n)))));
        }
        String stub = box.hook(fold).at("/results/t0").asText();
        session.at(Instant.now())
                .sending(80_000, 10_000)
                .answer("One")
                .sending(80_000, 80_000)
                .answer("Two");
        assertThat(box.hook(event(session, "ModStatus")).get("line").asText()).endsWith("characters with 1 fold");

        JsonNode bill = box.kcp("stats", "--json").json().get("bill");
        assertThat(bill.get("requests").asInt()).isEqualTo(3);
        assertThat(bill.at("/saved/folds/tokens").asInt()).isEqualTo(2 * 20_020);
        assertThat(bill.at("/saved/rewrites/cost").asInt()).isCloseTo(-80_500, within(100));
        assertThat(box.kcp("stats").ok())
                .matches("(?s)kcp saved 1\\d.\\d% of the tokens sent, but added .*Starting prompt.*");

        try (var mcp = new McpClient(box)) {
            mcp.initialize();
            assertThat(mcp.text("kcp_show", Map.of("id", stub.split("[ \\]]", -1)[3])))
                    .isEqualTo(prose(0));
        }
        Files.delete(session.file);
        JsonNode later = box.kcp("stats", "--json").json();
        assertThat(later.get("read_back_chars").asInt()).isEqualTo(prose(0).length());
        assertThat(later.get("bill")).isEqualTo(bill);

        box.kcp("forget", "--project", box.project.toString(), "--yes").ok();
        assertThat(Databases.count(box, "archive", "bills") + Databases.count(box, "archive", "context_changes"))
                .isZero();
    }

    @Test
    void aCapturesPreviewIsASavingAndKcpsToolsReadNothingBack() throws Exception {
        try (var mcp = new McpClient(box)) {
            mcp.initialize();
            Path file = Files.writeString(box.project.resolve("build.log"), LOG);
            String preview = mcp.text("kcp_execute_file", Map.of("path", file.toString()));
            mcp.text("kcp_read_chunks", Map.of("label", "build.log"));
            mcp.text("kcp_search", Map.of("queries", List.of("build")));

            JsonNode stats = box.kcp("stats", "--json").json();
            assertThat(stats.get("read_back_chars").asInt()).isZero();
            assertThat(stats.get("removed_chars").asInt()).isEqualTo(Math.min(30_000, LOG.length()) - preview.length());

            // The client shows 2,200 characters of so long a success.
            int saved = Math.max(
                    0,
                    2_200
                            - mcp.text("kcp_execute", Map.of("command", "seq 100000"))
                                    .length());
            assertThat(box.kcp("stats", "--json").json().get("removed_chars").asInt())
                    .isEqualTo(stats.get("removed_chars").asInt() + saved);
        }
    }

    @Test
    void aReplayFoldsByThePolicyInUseAndGivesTheSameFromTheArchive() throws Exception {
        var session = new Transcript(box, "long", box.project).prompt("Read");
        for (int n = 0; n < 30; n++) {
            // The cache is cold after the second prompt.
            int size = 10_000 + 4_000 * n;
            session.sending(size, n == 0 || n == 20 ? 0 : size - 4_000)
                    .call("Read", Map.of("file_path", "/" + n), prose(n), false);
            if (n == 19) {
                session.sending(size + 4_000, size).answer("Read").prompt("Read on");
            }
        }
        box.kcp("scan").ok();
        JsonNode report = box.kcp("replay", "--json").json();
        assertThat(report.get("archived_sessions").asInt()).isZero();
        assertThat(report.at("/bill/folds").asInt()).isPositive();
        assertThat(report.at("/bill/saved/net/token_share").asDouble()).isBetween(0.1, 0.9);

        Files.delete(session.file);
        JsonNode archived = box.kcp("replay", "--json").json();
        assertThat(archived.get("archived_sessions").asInt()).isOne();
        assertThat(archived.at("/bill/saved")).isEqualTo(report.at("/bill/saved"));
        assertThat(Databases.count(box, "originals", "originals")).isZero();

        box.kcp("config", "set", "fold.level", "off").ok();
        assertThat(box.kcp("replay").ok())
                .startsWith("kcp would have added")
                .contains("and 0 folds", "1 archived session", "are approximate");
    }

    /** Some 12,000 characters that no stage cuts. */
    private static String prose(int number) {
        return IntStream.range(0, 200)
                .mapToObj(line -> "this is line " + line + " of note " + number + ", and it says what the others say")
                .collect(Collectors.joining("\n"));
    }

    private ObjectNode event(Transcript session, String name) {
        return Payloads.JSON
                .createObjectNode()
                .put("hook_event_name", name)
                .put("session_id", session.id)
                .put("cwd", box.project.toString())
                .put("transcript_path", session.file.toString());
    }

    private void call(String tool, Map<String, String> input, String result, boolean failed) throws IOException {
        String id = "t" + transcript.length();
        add("assistant", Map.of("type", "tool_use", "id", id, "name", tool, "input", input));
        add("user", Map.of("type", "tool_result", "tool_use_id", id, "content", result, "is_error", failed));
    }

    private void add(String type, Map<String, Object> block) throws IOException {
        Map<String, Object> message = Map.of("content", List.of(block), "usage", Map.of("input_tokens", 1_000_000));
        transcript
                .append(Payloads.JSON.writeValueAsString(Map.of(
                        "type",
                        type,
                        "sessionId",
                        "s",
                        "uuid",
                        "u" + transcript.length(),
                        "cwd",
                        box.project.toString(),
                        "timestamp",
                        time,
                        "message",
                        message)))
                .append('\n');
    }

    private Path save() throws IOException {
        return Files.writeString(
                Files.createDirectories(box.root.resolve("history")).resolve("s.jsonl"), transcript);
    }
}
