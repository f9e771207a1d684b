package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.transcript.Entry;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells whether some files still hold all of a stored conversation, by the first words of each prompt and answer, the time
 * of each part, and the time of its end. A new revision of a reader may give calls other texts, and any entry another id.
 */
public final class Traces {
    /** Words up to what a file would escape, or to the mark of something that was masked or forgotten. */
    private static final Pattern OPENING = Pattern.compile("[^\"\\\\\\[\\p{Cntrl}]{0,80}");

    private final UnaryOperator<String> mask;

    /** Those that have not been met yet. */
    private final Set<String> missing = new HashSet<>();

    /** The first words that no entry has, though a record may. */
    private final Set<String> leftOut = new HashSet<>();

    /** The first words that an entry has. */
    private final Set<String> read = new HashSet<>();

    private boolean hasOnlyContext = true;
    private boolean hasExcludedText;

    Traces(UnaryOperator<String> mask) {
        this.mask = mask;
    }

    void expect(String block) {
        BlockType type = BlockType.of(block);
        String words = opening(BlockType.textOf(block));
        hasOnlyContext &= type == BlockType.PROMPT && words.startsWith("<");
        if ((type == BlockType.PROMPT || type == BlockType.ANSWER) && !words.isEmpty()) {
            missing.add(words);
            leftOut.add(words);
        }
    }

    void expect(Instant time) {
        missing.add(stamp(time));
    }

    /** Text from a folder that has been excluded since cannot be stored again, so no file makes up for it. */
    void expectExcludedText() {
        hasExcludedText = true;
    }

    /** Takes an entry of the new reading, and the time that it gets if it has none. */
    public void meet(Entry entry, Instant fallback) {
        Instant time = entry.origin().time();
        missing.remove(stamp(time == null ? fallback : time));
        String words = opening(mask.apply(StoredText.clean(said(entry))));
        missing.remove(words);
        if (leftOut.remove(words)) {
            read.add(words);
        }
    }

    /** Takes a record as it stands in a file, which also has what the reader now leaves out. */
    public void meet(String record) {
        missing.removeIf(record::contains);
    }

    public boolean areAllMet() {
        return missing.isEmpty() && !hasExcludedText;
    }

    /** Whether each prompt and answer that the reader now leaves out is stored in the parent, or is a relative's own. */
    public boolean isLeftOutTextIn(Traces parent, List<Traces> relatives) {
        return leftOut.stream()
                .allMatch(words -> parent.leftOut.contains(words)
                        || parent.read.contains(words)
                        || relatives.stream().anyMatch(relative -> relative.read.contains(words)));
    }

    /** Whether it has nothing but prompts that begin with a tag, as a client's context does. */
    public boolean hasOnlyContext() {
        return hasOnlyContext;
    }

    private static String said(Entry entry) {
        return switch (entry) {
            case Entry.Prompt prompt -> prompt.text();
            case Entry.Answer answer -> answer.text();
            case Entry.Note note -> note.text();
            default -> "";
        };
    }

    private static String opening(String text) {
        Matcher words = OPENING.matcher(text.strip());
        return words.lookingAt() ? words.group().strip() : "";
    }

    /** In ISO 8601, as records have it. */
    private static String stamp(Instant time) {
        return time.truncatedTo(ChronoUnit.MILLIS).toString().replace("Z", "");
    }
}
