package dev.kcp.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Reads, repeats and levels, through the hooks. The tests share a daemon, and the last one spoils its config. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FilterIT {
    private static final String LOG = numbered(900, "INFO served request %d") + "ERROR the disk is full\n"
            + numbered(900, "INFO served request %d");

    @AutoClose
    private static final Sandbox box = new Sandbox();

    @BeforeAll
    static void aDaemon() throws Exception {
        box.daemon();
    }

    @Test
    @Order(1)
    void aCutReadKeepsItsNumbersTrueAndComesBackWhole() throws Exception {
        JsonNode answer = read("/var/app.log", LOG);
        JsonNode file = answer.at("/updatedToolOutput/file");
        List<String> content = file.get("content").asText().lines().toList();
        assertThat(LOG).startsWith(String.join("\n", content.subList(0, content.size() - 2)));
        assertThat(content.subList(content.size() - 2, content.size())).allMatch(line -> line.startsWith("[kcp: "));
        assertThat(file.get("numLines").asInt()).isEqualTo(content.size());
        assertThat(answer.get("additionalContext").asText()).contains("\n901: ERROR the disk is full");
        assertThat(box.kcp("show", Payloads.idIn(content.getLast())).ok()).isEqualTo(LOG);
        assertThat(read("/var/app.log", LOG).isMissingNode()).as("asked again").isTrue();
        assertThat(box.kcp("stats", "--json").json().get("read_back_chars").asInt())
                .isEqualTo(LOG.length());
    }

    @Test
    @Order(2)
    void aRepeatIsShortUntilTheContextIsCompacted() throws Exception {
        String file = numbered(300, "value_%d = 1");
        assertThat(read("/a.py", file).isMissingNode()).isTrue();
        assertThat(read("/a.py", file.replace("value_7 ", "other "))
                        .get("additionalContext")
                        .asText())
                .contains("7: other = 1", "as before");
        box.hook(
                Payloads.captured("SessionStart-compact").put("session_id", "s").put("cwd", box.project.toString()));
        assertThat(read("/a.py", file).isMissingNode()).isTrue();
    }

    @Test
    @Order(4)
    void levelsAreSetAsKeysOrAsAListAndABadOneIsNamed() throws Exception {
        box.write("config.yaml", "\uFEFFfilter:\r\n  level: Off\r\n  commands:\r\n    ./ci.sh: SAFE\r\n");
        assertThat(box.shown("./other", LOG)).isEqualTo(LOG);
        assertThat(box.shown("./ci.sh --all", LOG)).hasSizeLessThan(2_000);
        box.kcp("config", "set", "filter.tools", "Read=safe").ok();
        assertThat(read("/app.log", LOG).has("updatedToolOutput")).isTrue();
        assertThat(box.kcp("config", "set", "filter.level", "most").refusal()).contains("off, safe, max");
        box.write("config.yaml", "filter:\n  tools:\n    Read: more\n");
        assertThat(box.kcp("config", "show").err()).contains("filter.tools must give each name one of");
    }

    @Test
    @Order(3)
    void theOriginalOfAnyCutComesBackWhole() throws Exception {
        var random = new Random(5);
        var binary = new byte[200_000];
        random.nextBytes(binary);
        for (byte[] output : List.of(
                binary, "word ".repeat(2_000_000).getBytes(UTF_8), (LOG + "\033[31m1%\r2%\r\n").getBytes(UTF_8))) {
            String shown = box.run(output, Sandbox.command("filter", "--command", "./run", "--exit-code", "1"))
                    .ok();
            assertThat(shown).hasSizeLessThan(8_000);
            assertThat(Arrays.equals(box.kcp("show", Payloads.idIn(shown)).bytes(), output))
                    .isTrue();
        }
    }

    private JsonNode read(String path, String content) throws Exception {
        ObjectNode payload =
                Payloads.captured("PostToolUse-Read").put("session_id", "s").put("cwd", box.project.toString());
        payload.withObjectProperty("tool_input").put("file_path", path);
        payload.withObject("/tool_response/file").put("content", content);
        return box.hook(payload).path("hookSpecificOutput");
    }

    private static String numbered(int count, String template) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> template.formatted(n) + "\n")
                .collect(joining());
    }
}
