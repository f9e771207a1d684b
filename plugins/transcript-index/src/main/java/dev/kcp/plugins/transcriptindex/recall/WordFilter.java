package dev.kcp.plugins.transcriptindex.recall;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.text.Text;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * A condition in SQL that drops most commands which lack one of some words, since reading a row costs far more than testing
 * it. It drops none that has them all.
 */
final class WordFilter {
    private static final int MAX_WORDS = 8;
    private static final int MAX_WORD_CHARS = 40;

    private WordFilter() {}

    /** Takes words of letters and digits only, which need no quoting. The quick tests come first. */
    static String sql(List<String> words) {
        List<String> longest = words.stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .limit(MAX_WORDS)
                .map(word -> Text.truncate(word, MAX_WORD_CHARS))
                .toList();
        return Stream.of(
                        Stream.of("1"),
                        longest.stream().map(WordFilter::contains),
                        longest.stream().map(WordFilter::begins))
                .flatMap(tests -> tests)
                .collect(joining(" AND "));
    }

    /** LIKE ignores letter case only in ASCII, so any character stands for another letter that has a case. */
    private static String contains(String word) {
        String like =
                spelled(word, c -> c < 0x80 || cases(c).equals(Character.toString(c)) ? Character.toString(c) : "_");
        return inEither((like.contains("_") ? "octet_length(@) > length(@) AND " : "") + "@ LIKE '%" + like + "%'");
    }

    /** A word begins after no small letter, or with a capital. */
    private static String begins(String word) {
        String glob = spelled(word, c -> "[" + cases(c) + "]");
        String capital = Character.toString(Character.toUpperCase(word.codePointAt(0)));
        return inEither("' ' || @ GLOB '*[^a-z]" + glob + "*' OR @ GLOB '*" + capital
                + glob.substring(glob.indexOf(']') + 1) + "*'");
    }

    private static String inEither(String test) {
        return "(" + test.replace("@", "command") + " OR " + test.replace("@", "preview") + ")";
    }

    private static String cases(int letter) {
        int upper = Character.toUpperCase(letter);
        return Stream.of(letter, upper, Character.toLowerCase(upper))
                .distinct()
                .map(c -> Character.toString(c))
                .collect(joining());
    }

    private static String spelled(String word, IntFunction<String> letter) {
        return word.codePoints().mapToObj(letter).collect(joining());
    }
}
