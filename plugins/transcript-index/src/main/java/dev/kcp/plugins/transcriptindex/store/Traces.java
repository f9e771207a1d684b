package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.search.Document;
import dev.kcp.api.transcript.Entry;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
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

    private boolean hasOnlyPrompts = true;

    Traces(UnaryOperator<String> mask) {
        this.mask = mask;
    }

    void expect(Document part) {
        expect(part.time());
        for (String block : BlockType.blocks(part.text())) {
            BlockType type = BlockType.of(block);
            hasOnlyPrompts &= type == BlockType.PROMPT;
            if (type == BlockType.PROMPT || type == BlockType.ANSWER) {
                missing.add(opening(BlockType.textOf(block)));
            }
        }
        missing.remove("");
    }

    void expect(Instant time) {
        missing.add(stamp(time));
    }

    /** Takes an entry of the new reading, and the time that it gets if it has none. */
    public void meet(Entry entry, Instant fallback) {
        Instant time = entry.origin().time();
        missing.remove(stamp(time == null ? fallback : time));
        missing.remove(opening(mask.apply(StoredText.clean(said(entry)))));
    }

    /** Takes a record as it stands in a file, which also has what the reader now leaves out. */
    public void meet(String record) {
        missing.removeIf(record::contains);
    }

    public boolean areAllMet() {
        return missing.isEmpty();
    }

    public boolean hasOnlyPrompts() {
        return hasOnlyPrompts;
    }

    private static String said(Entry entry) {
        return switch (entry) {
            case Entry.Prompt prompt -> prompt.text();
            case Entry.Answer answer -> answer.text();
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
