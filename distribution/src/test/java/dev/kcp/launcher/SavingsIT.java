package dev.kcp.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code kcp replay}, and the tokens in {@code kcp stats}. */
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
        assertThat(box.kcp("stats").ok())
                .contains(
                        "In tokens, estimated", "of whole sessions", "Costliest without a filter", "kcp manifest new");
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
