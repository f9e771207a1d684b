package dev.kcp.e2e;

import static dev.kcp.e2e.Steps.bash;
import static dev.kcp.e2e.Steps.call;
import static dev.kcp.e2e.Steps.say;
import static dev.kcp.e2e.Steps.subagent;
import static dev.kcp.e2e.Steps.user;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kcp.harness.Payloads;
import dev.kcp.harness.Sandbox;
import dev.kcp.harness.Transcript;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The first request of the real Claude Code, without kcp, with it, and with a history of twenty sessions. */
@Tag("e2e")
class LeanStartClientIT {
    private static final String UNUSED_TOOL = "ListAgents";

    /** A history would change what the other tests' sessions get, so this one has an install of its own. */
    @RegisterExtension
    final Sandbox box = new Sandbox();

    @Test
    void unusedToolsAreDeferredForAWholeSessionAndStayCallable() throws Exception {
        int plain = firstSize(claude().play(say("Hello.")));

        box.write("config.yaml", "embeddings:\n  enabled: false\n");
        box.kcp("install").ok();
        box.daemon();
        Played newcomer = claude().play(say("Hello."));
        assertThat(firstSize(newcomer) - plain).as("what kcp adds").isBetween(1, 1_225);

        for (int number = 0; number < 18; number++) {
            new Transcript(box, "past-" + number, box.project).prompt("Go on with part " + number);
        }
        box.kcp("scan").ok();
        assertThat(firstSize(claude().play(say("Hello.")))).isLessThanOrEqualTo(plain * 3 / 4);

        Played lean = claude().inAnOrganisation()
                .play(
                        call("ToolSearch", Map.of("query", "select:" + UNUSED_TOOL)),
                        call(UNUSED_TOOL, Map.of()),
                        subagent(bash("echo helped")),
                        say("Done."));

        List<String> loaded = loadedTools(lean.requests().getFirst());
        assertThat(loaded)
                .contains("Bash", "Read", "Edit", "Write", "Agent", "Skill")
                .doesNotContain(UNUSED_TOOL);
        assertThat(lean.requests().getFirst()).as("the model is told its name").contains(UNUSED_TOOL);
        assertThat(lean.results()).hasSize(4).noneMatch(Played.Received::isError);
        assertThat(box.kcp("stats", "--json")
                        .json()
                        .findPath("deferral")
                        .path("tokens")
                        .asLong())
                .as("the saving is counted")
                .isPositive();

        // Neither the setting nor a new daemon may change a session that has begun.
        box.kcp("config", "set", "hooks.defer_tools", "false").ok();
        box.kcp("daemon", "stop").ok();
        Played resumed = claude().inAnOrganisation()
                .args("--resume", lean.report().get("session_id").asText())
                .play(say("Back."), user("/compact Keep the gist."), user("And now?"), say("Done."));

        for (String request : resumed.requests()) {
            assertThat(loadedTools(request)).isEqualTo(loaded);
        }
        assertThat(json(resumed.requests().getLast()).get("tools").toString())
                .as("no schema comes back after the summary")
                .doesNotContain("\"name\":\"Workflow\"");
        assertThat(conversation(resumed.requests().getFirst()))
                .as("the cache holds")
                .startsWith(conversation(lean.requests().getLast()).toArray(String[]::new));
    }

    private Claude claude() {
        return new Claude(box).allow("Bash", "Agent");
    }

    private static int firstSize(Played played) throws IOException {
        return json(played.requests().getFirst()).toString().length();
    }

    /** The tools whose schemas are part of the prompt's start. */
    private static List<String> loadedTools(String request) throws IOException {
        return json(request)
                .get("tools")
                .valueStream()
                .filter(tool -> !tool.path("defer_loading").asBoolean())
                .map(tool -> tool.get("name").asText())
                .toList();
    }

    /** The text blocks of the messages. The client writes a message of one such block in either of two forms. */
    private static List<String> conversation(String request) throws IOException {
        return json(request)
                .get("messages")
                .valueStream()
                .map(message -> message.get("content"))
                .map(content ->
                        content.isTextual() ? content.asText() : String.join("", content.findValuesAsText("text")))
                .toList();
    }

    private static JsonNode json(String request) throws IOException {
        return Payloads.JSON.readTree(request);
    }
}
