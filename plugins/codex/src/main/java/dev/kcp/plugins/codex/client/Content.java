package dev.kcp.plugins.codex.client;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.json.JsonValue;

/** The content of a message or a tool's result: a string, or a list of blocks. */
public final class Content {
    private Content() {}

    /** Its text, without images and encrypted blocks. */
    public static String text(JsonValue content) {
        if (content.isObject()) {
            return text(content.get("content"));
        }
        return content.string()
                .orElseGet(() -> content.items().stream()
                        .flatMap(block -> block.get("text").string().stream())
                        .collect(joining("\n")));
    }
}
