package dev.kcp.plugins.outputfilter.text;

import dev.kcp.api.text.Ansi;
import dev.kcp.api.text.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a raw line into the one that a person would see. */
public final class Terminal {
    private static final int MAX_LINE_LENGTH = 800;
    private static final int MAX_TOKEN_LENGTH = 120;
    private static final int SAMPLE = 2_000;
    private static final int MAX_BAR_WIDTH = 300;

    private static final Pattern CLIPPED = Pattern.compile(" \\[kcp: (\\d{1,9}) characters not shown] ");

    private Terminal() {}

    /** The line without colour codes, and without the states that a progress bar drew over. */
    public static String render(String raw) {
        String text = Ansi.render(raw);

        return text.indexOf('\r') < 0 ? text : lastState(text);
    }

    /** Renders the line between two indexes of a text. */
    static String render(String text, int start, int end) {
        return render(text.substring(start, end > start && text.charAt(end - 1) == '\r' ? end - 1 : end));
    }

    /** Both ends of a very long line. */
    public static String clip(String line) {
        return clip(line, MAX_LINE_LENGTH);
    }

    /** Both ends of a line that is longer than {@code maxLength}, which must leave room for a note. */
    public static String clip(String line, int maxLength) {
        if (line.length() <= maxLength) {
            return line;
        }
        int leeway = Math.min(MAX_TOKEN_LENGTH, maxLength / 4 - 1);
        int head = betweenWords(line, maxLength / 2, -1, leeway);
        int tail = betweenWords(line, line.length() - maxLength / 4, 1, leeway);
        // It may have been clipped before.
        Matcher earlier = CLIPPED.matcher(line).region(head, Math.min(tail, head + MAX_LINE_LENGTH));
        long missing = tail
                - head
                + (line.length() <= MAX_LINE_LENGTH && earlier.find()
                        ? Long.parseLong(earlier.group(1)) - earlier.group().length()
                        : 0);
        return line.substring(0, head) + " [kcp: " + missing + " characters not shown] " + line.substring(tail);
    }

    /** The start of some text, as one line that can stand in a note. */
    public static String inNote(String text, int maxLength) {
        char[] line = Text.truncate(text, maxLength).toCharArray();
        for (int at = 0; at < line.length; at++) {
            line[at] = line[at] < ' ' ? ' ' : line[at];
        }
        return new String(line).strip() + (line.length < text.length() ? "…" : "");
    }

    /** Whether so much of the text, at its start and in its middle, is undecodable or control characters that nobody could read it. */
    public static boolean isBinary(String text) {
        int middle = text.length() / 2;
        return text.length() <= 2 * SAMPLE
                ? isGarbled(text)
                : isGarbled(text.substring(0, SAMPLE)) && isGarbled(text.substring(middle, middle + SAMPLE));
    }

    /** Moves a cut to the end of a token. What is shown ends up in the transcript, where half a secret would not be masked. */
    private static int betweenWords(String line, int from, int step, int leeway) {
        for (int at = from; Math.abs(at - from) <= leeway; at += step) {
            if (!isInToken(line.charAt(at - 1)) || !isInToken(line.charAt(at))) {
                return boundary(line, at);
            }
        }
        return from;
    }

    private static boolean isInToken(char c) {
        return c < 128 && (Character.isLetterOrDigit(c) || "_-+/=.".indexOf(c) >= 0);
    }

    private static boolean isGarbled(String text) {
        if (text.indexOf('\uFFFD') < 0 && text.indexOf('\0') < 0) {
            return false;
        }
        int odd = 0;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            odd += c == '\uFFFD' || c < '\b' || (c > '\r' && c < '\033') ? 1 : 0;
        }
        return odd * 4 > text.length();
    }

    private static String lastState(String text) {
        String last = "";
        for (int from = 0; from < text.length(); ) {
            int end = text.indexOf('\r', from);
            String state = text.substring(from, end < 0 ? text.length() : end);
            from += state.length() + 1;
            if (!state.isBlank() && !outlasts(last, state)) {
                last = state;
            }
        }
        return last;
    }

    /** Whether a state is kept although it was drawn over: an error, or text wider than any bar, which is data. */
    private static boolean outlasts(String earlier, String later) {
        boolean worthKeeping = earlier.length() > MAX_BAR_WIDTH || LineClassifier.kindOf(earlier) == LineKind.ERROR;
        return worthKeeping && later.length() <= MAX_BAR_WIDTH && LineClassifier.kindOf(later) != LineKind.ERROR;
    }

    /** The index, or the one before it where it would split a surrogate pair. */
    private static int boundary(String text, int index) {
        return index < text.length() && Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }
}
