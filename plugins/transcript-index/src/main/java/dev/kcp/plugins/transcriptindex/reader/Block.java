package dev.kcp.plugins.transcriptindex.reader;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A piece of a message, as Codex and Gemini write it. Plain text stands for a block of text. */
public record Block(@Nullable String text) {
    /** Called by the JSON reader. */
    public static Block valueOf(String text) {
        return new Block(text);
    }

    /** The text of those blocks that have any. */
    static String textOf(@Nullable List<Block> blocks) {
        if (blocks != null && blocks.size() == 1) {
            return requireNonNullElse(blocks.getFirst().text, "");
        }
        return blocks == null
                ? ""
                : blocks.stream().map(Block::text).filter(Objects::nonNull).collect(joining("\n"));
    }
}
