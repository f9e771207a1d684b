package dev.kcp.runtime.search.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import opennlp.tools.stemmer.snowball.SnowballStemmer;

/** Makes a {@link Word} of characters that belong together. For one thread at a time. */
public final class WordNormalizer {
    private static final Pattern MARKS = Pattern.compile("\\p{Mn}");

    /** More, and it is a hash or encoded data rather than a name. */
    private static final int MAX_PARTS = 10;

    private static final int MAX_DIGIT_BORDERS = 2;

    private final SnowballStemmer stemmer = new SnowballStemmer(SnowballStemmer.ALGORITHM.ENGLISH);

    public Word word(Word.Kind kind, String written) {
        return kind == Word.Kind.OPERATOR || written.endsWith("+") || written.endsWith("#")
                // The index splits at signs, so they are spelt out.
                ? new Word(
                        kind,
                        written.toLowerCase(Locale.ROOT),
                        "0x0"
                                + HexFormat.of()
                                        .formatHex(
                                                written.toLowerCase(Locale.ROOT).getBytes(UTF_8)),
                        List.of())
                : word(kind, written, parts(written));
    }

    private Word word(Word.Kind kind, String written, List<Word> parts) {
        String folded = fold(written);
        boolean english = folded.length() > 2;
        for (int at = 0; at < folded.length() && english; at++) {
            english = folded.charAt(at) >= 'a' && folded.charAt(at) <= 'z';
        }
        String stem = english ? stemmer.stem(folded).toString() : folded;
        return new Word(kind, folded, stem.equals(folded) ? folded : stem, parts);
    }

    private List<Word> parts(String written) {
        var starts = new ArrayList<Integer>();
        int digitBorders = 0;
        for (int at = 1; at < written.length(); at++) {
            char before = written.charAt(at - 1);
            char here = written.charAt(at);
            boolean digitBorder = Character.isDigit(before) != Character.isDigit(here);
            // HTTPServer has two parts, and URLs has one.
            boolean hump = Character.isUpperCase(here)
                    && (Character.isLowerCase(before)
                            || (at + 2 < written.length() && Character.isLowerCase(written.charAt(at + 1))));
            digitBorders += digitBorder ? 1 : 0;
            if (digitBorder || hump) {
                starts.add(at);
            }
        }
        if (starts.isEmpty() || starts.size() >= MAX_PARTS || digitBorders > MAX_DIGIT_BORDERS) {
            return List.of();
        }
        starts.addFirst(0);
        starts.add(written.length());
        return IntStream.range(1, starts.size())
                .mapToObj(n -> word(Word.Kind.PLAIN, written.substring(starts.get(n - 1), starts.get(n)), List.of()))
                .toList();
    }

    private static String fold(String written) {
        if (written.getBytes(UTF_8).length == written.length()) {
            return written.toLowerCase(Locale.ROOT);
        }
        String bare = MARKS.matcher(Normalizer.normalize(written, Normalizer.Form.NFKD))
                .replaceAll("");
        // Upper case first, which makes SS of ß. Some signs decompose into ASCII punctuation, which would split the
        // term.
        String folded = Normalizer.normalize(bare, Normalizer.Form.NFC)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT)
                .replace("ø", "o")
                .replace("æ", "ae")
                .replace("œ", "oe")
                .replace("ł", "l")
                .replace("đ", "d")
                .replaceAll("[\\p{ASCII}&&\\P{Alnum}]", "");
        return folded.isEmpty() ? written : folded;
    }
}
