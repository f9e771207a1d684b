package dev.kcp.runtime.store.original;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.text.Ansi;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What masking or forgetting took out of an original. A cut can leave a fragment of that, which masking would not recognise
 * by itself. It lives in memory only, while the shown text is stored.
 */
final class Redactions {
    static final Redactions NONE = new Redactions();

    /** A text holds a fragment if it shares this many characters in a row with what was taken out. */
    private static final int GRAM = 4;

    private static final int MAX_GRAMS = 100_000;

    private final Set<Long> grams = new HashSet<>();
    private final Map<Integer, String> changedLines = new HashMap<>();

    /** Whether what was taken out is too short or too long to be looked for. */
    private boolean isUnknown;

    private Redactions() {}

    /** Compares the pieces of an original before and after, and remembers which of the lines with these numbers changed. */
    static Redactions between(Stream<byte[]> before, Stream<byte[]> after, Set<Integer> numbers) {
        var found = new Redactions();
        Iterator<byte[]> masked = after.iterator();
        int number = 1;
        for (Iterator<byte[]> pieces = before.iterator(); pieces.hasNext(); ) {
            number = found.compare(new String(pieces.next(), UTF_8), new String(masked.next(), UTF_8), number, numbers);
        }
        return found;
    }

    /** Whether a line, which is masked already, may still hold something that was taken out. */
    boolean mayBeIn(String text, int source) {
        if (source > 0
                && (!changedLines.containsKey(source)
                        || changedLines.get(source).contains(text.strip()))) {
            return false;
        }
        return isUnknown
                ? !text.isBlank()
                : !grams.isEmpty()
                        && IntStream.rangeClosed(0, text.length() - GRAM)
                                .anyMatch(at -> grams.contains(gramAt(text, at)));
    }

    /** Masking keeps the number of lines. Returns the number of the line in which the next piece begins. */
    private int compare(String before, String after, int first, Set<Integer> numbers) {
        int number = first - 1;
        for (int from = 0, at = 0; from <= before.length(); ) {
            int end = endOfLine(before, from);
            int maskedEnd = endOfLine(after, at);
            number++;
            if (end - from != maskedEnd - at || !before.regionMatches(from, after, at, end - from)) {
                String masked = Ansi.render(after.substring(at, maskedEnd));
                addDifference(Ansi.render(before.substring(from, end)), masked);
                if (numbers.contains(number)) {
                    changedLines.merge(number, masked, String::concat);
                }
            }
            from = end + 1;
            at = Math.min(after.length(), maskedEnd + 1);
        }
        return number;
    }

    private void addDifference(String line, String masked) {
        int from = 0;
        int end = line.length();
        while (from < Math.min(end, masked.length()) && line.charAt(from) == masked.charAt(from)) {
            from++;
        }
        for (int at = masked.length();
                Math.min(end, at) > from && line.charAt(end - 1) == masked.charAt(at - 1);
                at--) {
            end--;
        }
        isUnknown |= end > from && end - from < GRAM;
        for (int at = from; at <= end - GRAM && !isUnknown; at++) {
            grams.add(gramAt(line, at));
            isUnknown = grams.size() > MAX_GRAMS;
        }
    }

    private static int endOfLine(String text, int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }

    private static long gramAt(String text, int at) {
        long gram = 0;
        for (int n = 0; n < GRAM; n++) {
            gram = gram << Character.SIZE | text.charAt(at + n);
        }
        return gram;
    }
}
