package dev.kcp.plugins.claudecode.transcript;

import dev.kcp.api.json.JsonValue;
import java.util.List;
import java.util.StringJoiner;

/** One piece of a message's content. */
public sealed interface Block {
    /** Words of the user or the model. */
    record Text(String text) implements Block {}

    /** A call of one of the client's tools. */
    record ToolUse(String id, String name, JsonValue input) implements Block {}

    /** What the model was shown of the call with that id. */
    record ToolResult(String callId, String text, boolean failed) implements Block {}

    /** Anything else, such as thinking, an image, or a call that the API's server ran, with its input or its result's text. */
    record Other(JsonValue input, String result) implements Block {}

    /** The text of those blocks that are words. */
    static String textOf(List<Block> blocks) {
        if (blocks.size() == 1) {
            return blocks.getFirst() instanceof Text only ? only.text() : "";
        }
        var joined = new StringJoiner("\n");
        for (Block block : blocks) {
            if (block instanceof Text words) {
                joined.add(words.text());
            }
        }
        return joined.toString();
    }
}
