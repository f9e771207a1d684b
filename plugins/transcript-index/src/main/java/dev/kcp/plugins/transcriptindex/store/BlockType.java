package dev.kcp.plugins.transcriptindex.store;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a block of a conversation's text is. A block begins with its sign and a space, its further lines are indented by
 * two, and an empty line stands between two blocks. This is a stored format.
 */
public enum BlockType {
    PROMPT('>'),
    ANSWER('*'),
    NOTE('#'),
    COMMAND('$'),
    CALL('@'),
    RESULT('='),
    FAILURE('!');

    /** What stands between two blocks. */
    public static final String SEPARATOR = "\n\n";

    /** Masking and forgetting can leave empty lines inside a block. */
    private static final Pattern BETWEEN_BLOCKS = Pattern.compile(SEPARATOR + "(?=[>*#$@=!] )");

    /** Version 0.1.0 stored these notices of Claude Code as prompts. */
    private static final List<String> OLD_NOTICES = List.of("> <bash-notification>", "> <agent-notification>");

    private final char sign;

    BlockType(char sign) {
        this.sign = sign;
    }

    public String block(String text) {
        return sign + " " + text.stripTrailing().replace("\n", "\n  ");
    }

    /** The blocks of a part. */
    public static List<String> blocks(String text) {
        return List.of(BETWEEN_BLOCKS.split(text.stripTrailing(), -1));
    }

    public static BlockType of(String block) {
        if (OLD_NOTICES.stream().anyMatch(block::startsWith)) {
            return NOTE;
        }
        return Stream.of(values())
                .filter(type -> block.startsWith(type.sign + " "))
                .findFirst()
                .orElse(NOTE);
    }

    /** What the block was made of. */
    public static String textOf(String block) {
        return block.substring(Math.min(2, block.length())).replace("\n  ", "\n");
    }
}
