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
    private static final int UNK = 100;
    private static final int CLS = 101;
    private static final int SEP = 102;
    private static final int GRAMMAR_WORDS_END = 2_350;
    private static final int COMMON_WORDS_END = 10_000;
    private static final int MAX_WORD_LENGTH = 100;
    private static final int MAX_PIECE_LENGTH = 20;

    /** Bounds how much of a long text is normalised. */
    private static final int MAX_CHARS_PER_TOKEN = 32;

    private static final String SINGLE_CHAR_WORDS = "\\p{P}\\p{Punct}\\p{IsHan}";
    private static final Pattern WORD =
            Pattern.compile("[" + SINGLE_CHAR_WORDS + "]|[^\\s\\p{Z}" + SINGLE_CHAR_WORDS + "]++");
    private static final Pattern STRIPPED = Pattern.compile("[\\p{Mn}\\p{C}\\uFFFD&&[^\\t\\n\\r]]");

    /** The first tokens of a text, between {@code [CLS]} and {@code [SEP]}, which count towards the limit. */
    long[] tokens(String text, int maxTokens) {
        var tokens = new ArrayList<>(List.of(CLS));
        Matcher words =
                WORD.matcher(normalize(text.substring(0, Math.min(text.length(), maxTokens * MAX_CHARS_PER_TOKEN))));
        while (tokens.size() < maxTokens - 1 && words.find()) {
            tokens.addAll(pieces(words.group()));
        }
        return LongStream.concat(tokens.stream().limit(maxTokens - 1L).mapToLong(token -> token), LongStream.of(SEP))
                .toArray();
    }

    /** Whether this is a word of the model's language, and not a name or a code that the model can only spell. */
    boolean knows(String word) {
        List<Integer> pieces = pieces(normalize(word));
        return !pieces.contains(UNK) && (pieces.size() == 1 || (pieces.size() == 2 && word.length() > 7));
    }

    /** Whether this is one of the several thousand commonest words. The vocabulary lists words by their frequency. */
    boolean isCommon(String word) {
        return vocabulary.getOrDefault(normalize(word), Integer.MAX_VALUE) < COMMON_WORDS_END;
    }

    /** Whether this word is not among the very commonest, which are mostly grammar. */
    boolean isContent(String word) {
        return vocabulary.getOrDefault(normalize(word), Integer.MAX_VALUE) >= GRAMMAR_WORDS_END;
    }

    private static String normalize(String text) {
        return STRIPPED.matcher(Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFD))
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
                return List.of(UNK);
            }
            pieces.add(piece);
        }
        return pieces;
    }
}
