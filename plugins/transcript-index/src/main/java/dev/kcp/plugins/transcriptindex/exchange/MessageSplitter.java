package dev.kcp.plugins.transcriptindex.exchange;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Divides a prompt or an answer in Markdown into passages that can be quoted: whole sentences, lines of a list or of code. */
final class MessageSplitter {
    /** A stretch of the text, without space around it. */
    record Span(int start, int end) {}

    private static final int TARGET_CHARS = 350;

    /** Only a sentence that is longer than this is cut. */
    private static final int MAX_CHARS = 700;

    /** A heading begins a new passage once the one before it has this much. */
    private static final int MIN_CHARS = 120;

    private static final Pattern ABBREVIATION =
            Pattern.compile("(?i)(?:\\b(?:e\\.g|i\\.e|vs|cf)|(?:^|\\s)\\d{1,2})\\.$");

    private MessageSplitter() {}

    static List<Span> split(String text, int from, int to) {
        List<Span> sentences = sentences(text, from, to);
        var passages = new ArrayList<Span>();
        for (int first = 0, last; first < sentences.size(); first = last + 1) {
            int start = sentences.get(first).start;
            last = first;
            while (last + 1 < sentences.size() && takes(text, start, sentences, last + 1)) {
                last++;
            }
            passages.add(new Span(start, sentences.get(last).end));
        }
        return passages;
    }

    /** The last end of a line, or else of a word, in the second half of this stretch. */
    static int boundary(String text, int from, int to) {
        int afterWord = -1;
        for (int at = to; at > (from + to) / 2; at--) {
            if (text.charAt(at) == '\n') {
                return at;
            }
            afterWord = afterWord < 0 && text.charAt(at) == ' ' ? at : afterWord;
        }
        return afterWord >= 0 ? afterWord : Character.isLowSurrogate(text.charAt(to)) ? to - 1 : to;
    }

    /** Whether the passage that begins at {@code start} goes on with a sentence. A lead-in stays with what it leads to. */
    private static boolean takes(String text, int start, List<Span> sentences, int next) {
        Span before = sentences.get(next - 1);
        if (leadsIn(text, before)) {
            return sentences.get(next).end - start <= MAX_CHARS + TARGET_CHARS;
        }
        if (isHeading(text, sentences.get(next)) && before.end - start >= MIN_CHARS) {
            return false;
        }
        int last = next;
        while (last + 1 < sentences.size()
                && sentences.get(last).end - start <= TARGET_CHARS
                && leadsIn(text, sentences.get(last))) {
            last++;
        }
        int length = sentences.get(last).end - start;
        // A short end of the message would say nothing by itself.
        return length <= TARGET_CHARS || (sentences.getLast().end - before.end < MIN_CHARS / 2 && length <= MAX_CHARS);
    }

    private static boolean leadsIn(String text, Span sentence) {
        return isHeading(text, sentence)
                || text.charAt(sentence.end - 1) == ':'
                || text.startsWith(":**", sentence.end - 3)
                || (text.startsWith("```", sentence.start) && sentence.end - sentence.start > 3);
    }

    private static boolean isHeading(String text, Span sentence) {
        return text.startsWith("##", sentence.start)
                || (text.startsWith("**", sentence.start)
                        && text.indexOf("**", Math.min(sentence.start + 2, sentence.end), sentence.end)
                                == sentence.end - 2);
    }

    private static List<Span> sentences(String text, int from, int to) {
        var sentences = new ArrayList<Span>();
        for (int start = from; start < to; ) {
            if (Character.isWhitespace(text.charAt(start))) {
                start++;
                continue;
            }
            int end = start + 1;
            while (end < to && end - start < MAX_CHARS && !endsSentence(text, start, end)) {
                end++;
            }
            end = end < to && end - start == MAX_CHARS ? boundary(text, start, end) : end;
            while (Character.isWhitespace(text.charAt(end - 1))) {
                end--;
            }
            sentences.add(new Span(start, end));
            start = end;
        }
        return sentences;
    }

    private static boolean endsSentence(String text, int start, int at) {
        char next = text.charAt(at);
        char last = text.charAt(at - 1);
        return next == '\n'
                || last == '。'
                || (next == ' '
                        && (last == '.' || last == '!' || last == '?')
                        && !ABBREVIATION
                                .matcher(text)
                                .region(Math.max(start, at - 5), at)
                                .find());
    }
}
