package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a conversation is called. It follows from the blocks that were not rewound, taken in order.
 *
 * @param folder in which it was said
 */
record Title(String text, Rank rank, String folder) {
    /** Where a title comes from, the worst first. The codes are stored. */
    enum Rank {
        NONE(0),
        ANSWER(1),
        /** A prompt that asks for little, such as a greeting or {@code /model opus}. */
        ASIDE(2),
        REQUEST(3),
        NAME(4);

        private final int code;

        Rank(int code) {
            this.code = code;
        }

        static Rank of(long code) {
            return Stream.of(values())
                    .filter(rank -> rank.code == code)
                    .findFirst()
                    .orElse(NONE);
        }
    }

    static final Title NONE = new Title("", Rank.NONE, "");

    /** What the note of a name begins with. This is a stored format. */
    static final String NAMED = "Session name: ";

    static final int MAX_CHARS = 120;
    private static final String RENAME = "/rename ";
    private static final Pattern BARE_COMMAND = Pattern.compile("/[\\w:.-]+");
    private static final Pattern ASIDE = Pattern.compile(
            "(?i)/[\\w:.-]+(?: \\S+){1,2}|(?:hi|hello|hey|test|ok|okay|yes|no|continue|go on|resume|thanks|warmup)\\p{Punct}*");

    /** The title once this block is added: the last name, or else the first text of the best rank. */
    Title after(String block, String inFolder) {
        BlockType type = BlockType.of(block);
        if (type != BlockType.PROMPT && type != BlockType.ANSWER && type != BlockType.NOTE) {
            return this;
        }
        String naming = type == BlockType.NOTE ? NAMED : RENAME;
        if (rank.compareTo(Rank.REQUEST) >= 0
                && !Text.truncate(block, MAX_CHARS).contains(naming.strip())) {
            return this;
        }
        String line = Text.oneLine(BlockType.textOf(Text.truncate(block, 20 * MAX_CHARS)), 2 * MAX_CHARS);
        if (type != BlockType.ANSWER && line.startsWith(naming)) {
            return new Title(Text.oneLine(line.substring(naming.length()), MAX_CHARS), Rank.NAME, inFolder);
        }
        Rank offered = type == BlockType.PROMPT ? rankOf(line) : type == BlockType.ANSWER ? Rank.ANSWER : Rank.NONE;
        return offered.compareTo(rank) > 0 ? new Title(Text.oneLine(line, MAX_CHARS), offered, inFolder) : this;
    }

    boolean isName(String name) {
        return rank == Rank.NAME && text.equals(Text.oneLine(name, MAX_CHARS));
    }

    void save(Database.Transaction transaction, String key) {
        transaction.update(
                "UPDATE transcript_index_conversations SET title = ?, title_rank = ?, titled_in = ? WHERE key = ?",
                text,
                rank.code,
                folder,
                key);
    }

    static Title of(Database.Row row) {
        return new Title(row.text("title"), Rank.of(row.number("title_rank")), row.text("titled_in"));
    }

    private static Rank rankOf(String prompt) {
        if (prompt.isEmpty() || BARE_COMMAND.matcher(prompt).matches()) {
            return Rank.NONE;
        }
        return ASIDE.matcher(prompt).matches() ? Rank.ASIDE : Rank.REQUEST;
    }
}
