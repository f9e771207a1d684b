package dev.kcp.runtime.store.large;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A few megabytes that stand for a large output: its first and last slices, and from between them the first line of each
 * wording, and the surroundings of such lines that name an error. A wording is a line's letters, without its numbers.
 */
public final class Abridgement {
    private static final int TAIL_SLICES = 2;
    private static final int MAX_BYTES_OF_NEW_WORDINGS = 1 << 19;
    private static final int MAX_BYTES_AROUND_ERRORS = 1 << 20;
    private static final int MAX_LINE_BYTES = 4_000;
    private static final int LINES_BEFORE_AN_ERROR = 3;
    private static final int LINES_AFTER_AN_ERROR = 20;

    /** Five letters of error, fatal, panic, failed, failure, exception and traceback, each as the bytes of a number. */
    private static final long[] ERROR_WORDS = Stream.of("error", "fatal", "panic", "faile", "failu", "xcept", "cebac")
            .mapToLong(word -> new BigInteger(word.getBytes(UTF_8)).longValueExact())
            .toArray();

    private final boolean markers;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private final Set<Long> wordings = new HashSet<>();
    private int wordingBytes;
    private int errorBytes;
    private int linesToFollow;

    /** The line that reading has reached, counted from 1. */
    private long line = 1;

    private long skippedLineEnds;
    private long skippedBytes;
    private boolean inMidLine;

    private Abridgement(boolean markers) {
        this.markers = markers;
    }

    /** For the stages, with their own marker for each gap. */
    static String withMarkers(List<Slice> slices) {
        return new Abridgement(true).of(slices).toString(UTF_8);
    }

    /** For the search index, with an empty line for each that is left out, so that a hit has its true line number. */
    public static byte[] withEmptyLines(List<Slice> slices) {
        return new Abridgement(false).of(slices).toByteArray();
    }

    private ByteArrayOutputStream of(List<Slice> slices) {
        for (int n = 0; n < slices.size(); n++) {
            byte[] bytes = slices.get(n).bytes();
            if (n == 0 || n >= slices.size() - TAIL_SLICES) {
                keep(bytes, 0, bytes.length);
            } else {
                sift(bytes);
            }
        }
        return kept;
    }

    private void sift(byte[] bytes) {
        int done = 0;
        int start = 0;
        long wording = 0;
        long lastLetters = 0;
        boolean namesError = false;
        for (int at = 0; at < bytes.length; at++) {
            int letter = bytes[at] | 0x20;
            if (letter >= 'a' && letter <= 'z') {
                // The letters of hexadecimal ids would make each line's wording new.
                wording = letter > 'f' ? wording * 1_000_003 + letter : wording;
                lastLetters = (lastLetters << 8 | letter) & 0xff_ffff_ffffL;
                namesError = namesError || isErrorWord(lastLetters);
            } else if (bytes[at] == '\n') {
                int from = choose(bytes, done, start, at + 1, wording, namesError);
                if (from >= 0) {
                    skip(bytes, done, from);
                    keep(bytes, from, at + 1);
                    done = at + 1;
                }
                start = at + 1;
                wording = 0;
                lastLetters = 0;
                namesError = false;
            }
        }
        skip(bytes, done, bytes.length);
    }

    /** Where to keep from, up to the end of this line; -1 to leave the line out. */
    private int choose(byte[] bytes, int done, int start, int end, long wording, boolean namesError) {
        boolean follows = linesToFollow > 0;
        linesToFollow -= follows ? 1 : 0;
        if (end - start > MAX_LINE_BYTES) {
            return -1;
        }
        if (namesError && errorBytes < MAX_BYTES_AROUND_ERRORS && wordings.add(wording)) {
            int from = start;
            for (int lines = 0;
                    from > done && start - from < MAX_LINE_BYTES && lines < LINES_BEFORE_AN_ERROR;
                    lines++) {
                int before = from - 1;
                while (before > done && bytes[before - 1] != '\n' && from - before <= MAX_LINE_BYTES) {
                    before--;
                }
                from = from - before > MAX_LINE_BYTES ? from : before;
            }
            linesToFollow = LINES_AFTER_AN_ERROR;
            errorBytes += end - from;
            return from;
        }
        if (follows) {
            errorBytes += end - start;
            return start;
        }
        if (wordingBytes < MAX_BYTES_OF_NEW_WORDINGS && wordings.add(wording)) {
            wordingBytes += end - start;
            return start;
        }
        return -1;
    }

    private static boolean isErrorWord(long letters) {
        for (long word : ERROR_WORDS) {
            if (word == letters) {
                return true;
            }
        }
        return false;
    }

    private void skip(byte[] bytes, int from, int to) {
        long ends = lineEnds(bytes, from, to);
        line += ends;
        skippedLineEnds += ends;
        skippedBytes += to - from;
    }

    private void keep(byte[] bytes, int from, int to) {
        if (skippedBytes > 0) {
            kept.writeBytes((markers ? marker() : skippedLineEnds == 0 ? " " : "\n".repeat((int) skippedLineEnds))
                    .getBytes(UTF_8));
            skippedBytes = 0;
            skippedLineEnds = 0;
        }
        kept.write(bytes, from, to - from);
        line += lineEnds(bytes, from, to);
        inMidLine = bytes[to - 1] != '\n';
    }

    private String marker() {
        long first = line - skippedLineEnds + (inMidLine ? 1 : 0);
        String restOfLine = inMidLine || skippedLineEnds == 0
                ? "[kcp: a part of this line is not shown]" + (skippedLineEnds > 0 ? "\n" : "")
                : "";
        return first >= line
                ? restOfLine
                : restOfLine + "[kcp: " + (first == line - 1 ? "line " + first : "lines " + first + "-" + (line - 1))
                        + " not shown]\n";
    }

    private static int lineEnds(byte[] bytes, int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += bytes[at] == '\n' ? 1 : 0;
        }
        return count;
    }
}
