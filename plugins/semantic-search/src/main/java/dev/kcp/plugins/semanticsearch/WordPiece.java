package dev.kcp.plugins.semanticsearch;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Turns text into the tokens of an uncased BERT model: words are lower-cased, stripped of accents and split at
 * punctuation, and then into the longest pieces that the vocabulary has.
 */
record WordPiece(Map<String, Integer> vocabulary) {
    private static final int UNKNOWN = 100;
    private static final int START = 101;
    private static final int END = 102;
    private static final int MAX_WORD_LENGTH = 100;
    private static final int MAX_PIECE_LENGTH = 20;

    /** No more text than this for each token is looked at. */
    private static final int CHARS_FOR_A_TOKEN = 32;

    private static final String ALONE = "\\p{P}\\p{Punct}\\p{IsHan}";
    private static final Pattern WORD = Pattern.compile("[" + ALONE + "]|[^\\s\\p{Z}" + ALONE + "]++");
    private static final Pattern UNSEEN = Pattern.compile("[\\p{Mn}\\p{C}\\uFFFD&&[^\\t\\n\\r]]");

    /** At most so many tokens, with the marks of the start and the end. */
    long[] tokens(String text, int most) {
        var tokens = new ArrayList<>(List.of(START));
        Matcher words = WORD.matcher(folded(text.substring(0, Math.min(text.length(), most * CHARS_FOR_A_TOKEN))));
        while (tokens.size() < most - 1 && words.find()) {
            tokens.addAll(pieces(words.group()));
        }
        return LongStream.concat(tokens.stream().limit(most - 1L).mapToLong(token -> token), LongStream.of(END))
                .toArray();
    }

    /** Whether it is a word of the model's language, and not a name or a code that it can only spell. */
    boolean knows(String word) {
        List<Integer> pieces = pieces(folded(word));
        return !pieces.contains(UNKNOWN) && (pieces.size() == 1 || (pieces.size() == 2 && word.length() > 7));
    }

    private static String folded(String text) {
        return UNSEEN.matcher(Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFD))
                .replaceAll("");
    }

    private List<Integer> pieces(String word) {
        var pieces = new ArrayList<Integer>();
        for (int start = 0, end; start < word.length(); start = end) {
            Integer piece = null;
            end = Math.min(word.length(), start + MAX_PIECE_LENGTH) + 1;
            while (piece == null && --end > start) {
                piece = vocabulary.get((start == 0 ? "" : "##") + word.substring(start, end));
            }
            if (piece == null || word.length() > MAX_WORD_LENGTH) {
                return List.of(UNKNOWN);
            }
            pieces.add(piece);
        }
        return pieces;
    }
}
