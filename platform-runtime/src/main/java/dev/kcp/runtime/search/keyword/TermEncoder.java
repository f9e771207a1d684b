package dev.kcp.runtime.search.keyword;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.runtime.search.analysis.Word;
import dev.kcp.runtime.search.analysis.WordNormalizer;
import dev.kcp.runtime.search.analysis.WordSplitter;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Builds what FTS5 is given for a passage: its terms in order, and then the parts of its identifiers and its operators,
 * which there break no phrase.
 *
 * <p>A first scan sends tens of millions of words through here, so what each one turns into is remembered in two flat
 * arrays, by a 64-bit hash. With an object for each word, cache misses take half of the indexing time.
 */
final class TermEncoder implements WordSplitter.Sink {
    private static final int MIN_SLOTS = 1 << 10;
    private static final int MAX_SLOTS = 1 << 19;

    private final WordNormalizer normalizer = new WordNormalizer();
    private final Consumer<Word> unknown;

    /** Pairs: a word's hash, never 0, and its place in {@link #encoded} with the lengths of its term and of its extras. */
    private long[] slots = new long[2 * MIN_SLOTS];

    private int filled;
    private final Bytes encoded = new Bytes();
    private final Bytes terms = new Bytes();
    private final Bytes extras = new Bytes();
    private int words;

    /** Unlike the JDK's, it takes no lock for each word. */
    private static final class Bytes {
        byte[] array = new byte[4_096];
        int size;

        void add(byte[] source, int from, int length) {
            if (size + length > array.length) {
                array = Arrays.copyOf(array, 2 * (size + length));
            }
            System.arraycopy(source, from, array, size, length);
            size += length;
        }
    }

    /** Takes what to tell of a word that it does not remember. */
    TermEncoder(Consumer<Word> unknown) {
        this.unknown = unknown;
    }

    void clear() {
        terms.size = 0;
        extras.size = 0;
        words = 0;
    }

    @Override
    public void accept(Word.Kind kind, char[] chars, int start, int end) {
        long hash = (long) end - start;
        for (int at = start; at < end; at++) {
            hash = Long.rotateLeft((hash ^ chars[at]) * 0x9E3779B97F4A7C15L, 29);
        }
        hash |= Long.MIN_VALUE;
        int slot = slotOf(hash);
        long place = slots[slot] == 0
                ? learn(hash, normalizer.word(kind, new String(chars, start, end - start)))
                : slots[slot + 1];
        int offset = (int) (place >>> 32);
        int termLength = (char) (place >>> 16);
        int extrasLength = (char) place;
        terms.add(encoded.array, offset, termLength);
        words += Integer.signum(termLength);
        if (extrasLength > 0) {
            extras.add(encoded.array, offset + termLength, extrasLength);
        }
    }

    int words() {
        return words;
    }

    /** In UTF-8, with a space after each term. */
    byte[] bytes() {
        byte[] all = Arrays.copyOf(terms.array, terms.size + extras.size);
        System.arraycopy(extras.array, 0, all, terms.size, extras.size);
        return all;
    }

    /** The pair that has this hash, or the free one where it belongs. */
    private int slotOf(long hash) {
        int mask = slots.length - 2;
        int slot = (int) hash & mask;
        while (slots[slot] != 0 && slots[slot] != hash) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private long learn(long hash, Word word) {
        unknown.accept(word);
        if (++filled > slots.length / 4) {
            makeRoom();
        }
        boolean operator = word.kind() == Word.Kind.OPERATOR;
        int offset = encoded.size;
        int termLength = spell(operator ? List.of() : List.of(word));
        long place = (long) offset << 32 | (long) termLength << 16 | spell(operator ? List.of(word) : word.parts());
        put(hash, place);
        return place;
    }

    private int spell(List<Word> some) {
        int before = encoded.size;
        for (Word word : some) {
            byte[] term = (word.term() + " ").getBytes(UTF_8);
            encoded.add(term, 0, term.length);
        }
        return encoded.size - before;
    }

    private void put(long hash, long place) {
        int slot = slotOf(hash);
        slots[slot] = hash;
        slots[slot + 1] = place;
    }

    /** Grows the table, or at its largest starts again. */
    private void makeRoom() {
        long[] old = slots;
        if (old.length == 2 * MAX_SLOTS) {
            Arrays.fill(old, 0);
            filled = 1;
            encoded.size = 0;
            return;
        }
        slots = new long[old.length * 2];
        for (int slot = 0; slot < old.length; slot += 2) {
            if (old[slot] != 0) {
                put(old[slot], old[slot + 1]);
            }
        }
    }
}
