package dev.kcp.e2e;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * A session that is over.
 *
 * @param report as {@code drive-claude --help} describes it
 * @param requests all that was sent to the model, as JSON
 */
public record Played(JsonNode report, List<String> requests) {
    /** What the model received for one call. */
    public record Received(String text, boolean isError) {}

    /** In the order of the calls, in which a subagent's come after the call that starts it. */
    public List<Received> results() {
        return report.get("steps")
                .valueStream()
                .map(step -> new Received(
                        step.get("result").asText(), step.get("is_error").asBoolean()))
                .toList();
    }

    List<String> texts() {
        return results().stream().map(Received::text).toList();
    }

    /** The text that came with a call's result. */
    String context(int call) {
        return String.join(
                "\n",
                report.at("/steps/" + call + "/context")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList());
    }

    /** The terminal's screens: after the first prompt, and then after each thing that the user typed. */
    List<String> screens() {
        return report.get("screens")
                .valueStream()
                .skip(1)
                .map(screen -> screen.get("screen").asText())
                .toList();
    }
}
