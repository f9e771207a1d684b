package dev.kcp.plugins.storepostgres.corpus;

import dev.kcp.api.text.Ansi;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prepares text for PostgreSQL's parser, which would take a path or an address for one word, keep accents, and not divide
 * a name or a script without spaces. Stemming and stop words are left to it.
 */
final class Analyzer {
    /** One thing that a query asks for, with its words prepared. */
    record Term(String words, Kind kind) {}

    /** How a term was written in the query. */
    enum Kind {
        WORD,
        PHRASE,
        PREFIX,
        /** A part of a name such as {@code getUserName}. The whole name is a term too. */
        PART
    }

    /** Keeps a passage's {@code tsvector} under PostgreSQL's limit of a megabyte. */
    private static final int MAX_CHARS = 100_000;

    private static final int MAX_QUERY_CHARS = 10_000;
    private static final int MAX_TERMS = 24;
    private static final int MAX_WORD_LENGTH = 64;
    private static final Set<Character.UnicodeScript> UNSPACED = EnumSet.of(
            Character.UnicodeScript.HAN,
            Character.UnicodeScript.HIRAGANA,
            Character.UnicodeScript.KATAKANA,
            Character.UnicodeScript.HANGUL,
            Character.UnicodeScript.THAI);
    private static final Pattern CAMEL_CASE_BOUNDARY =
            Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

    private static final Pattern ACCENT = Pattern.compile("[\\u0300-\\u036f]");
    private static final Pattern PIECE = Pattern.compile("[\"“„]([^\"“”]*+)[\"“”]?|[^\\s\"“”„]++");

    private Analyzer() {}

    /** The words of a text, for the index. The parts of names come last, so that they break up no phrase. */
    static String indexText(String text) {
        List<String> words = words(text.substring(0, Math.min(text.length(), MAX_CHARS)));
        return lower(Stream.concat(
                words.stream(), words.stream().flatMap(Analyzer::parts).distinct()));
    }

    /** Splits a query into terms. If {@code any} term will do for a match, the parts of names are terms too. */
    static List<Term> queryTerms(String query, boolean any) {
        return PIECE.matcher(query.substring(0, Math.min(query.length(), MAX_QUERY_CHARS)))
                .results()
                .flatMap(piece -> piece.group(1) == null
                        ? unquoted(piece.group(), any)
                        : Stream.of(new Term(lower(words(piece.group(1)).stream()), Kind.PHRASE)))
                .filter(term -> !term.words().isEmpty())
                .distinct()
                .limit(MAX_TERMS)
                .toList();
    }

    private static Stream<Term> unquoted(String piece, boolean any) {
        List<String> words = words(piece);
        var terms = new ArrayList<Term>();
        boolean paired = false;
        for (int n = 0; n < words.size(); n++) {
            String word = words.get(n);
            boolean last = n == words.size() - 1;
            boolean pairs = !last
                    && isUnspaced(word.codePointAt(0))
                    && isUnspaced(words.get(n + 1).codePointAt(0));
            if (pairs) {
                terms.add(new Term(word + " " + words.get(n + 1), Kind.WORD));
            } else if (!paired) {
                terms.add(new Term(lower(Stream.of(word)), last && piece.endsWith("*") ? Kind.PREFIX : Kind.WORD));
                parts(word).filter(_ -> any).forEach(part -> terms.add(new Term(lower(Stream.of(part)), Kind.PART)));
            }
            paired = pairs;
        }
        return terms.stream();
    }

    /** Splits text into words. Each character of a script without spaces is a word. */
    private static List<String> words(String text) {
        String plain = plain(text);
        var words = new ArrayList<String>();
        for (int start = 0, end; start < plain.length(); start = end) {
            int first = plain.codePointAt(start);
            end = start + Character.charCount(first);
            if (isInWord(first)) {
                while (!isUnspaced(first)
                        && end < plain.length()
                        && end - start < MAX_WORD_LENGTH
                        && isInWord(plain.codePointAt(end))
                        && !isUnspaced(plain.codePointAt(end))) {
                    end += Character.charCount(plain.codePointAt(end));
                }
                words.add(plain.substring(start, end));
            }
        }
        return words;
    }

    private static String plain(String text) {
        String decomposed = Normalizer.normalize(Ansi.strip(text), Normalizer.Form.NFKD);
        return decomposed.chars().allMatch(c -> c < 128)
                ? decomposed
                : Normalizer.normalize(ACCENT.matcher(decomposed).replaceAll(""), Normalizer.Form.NFC);
    }

    private static boolean isInWord(int codePoint) {
        int type = Character.getType(codePoint);
        return Character.isLetterOrDigit(codePoint)
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }

    private static boolean isUnspaced(int codePoint) {
        return codePoint >= 0xE00 && (codePoint == 'ー' || UNSPACED.contains(Character.UnicodeScript.of(codePoint)));
    }

    private static Stream<String> parts(String word) {
        for (int at = 1; at < word.length(); at++) {
            if (Character.isUpperCase(word.charAt(at))) {
                return CAMEL_CASE_BOUNDARY.splitAsStream(word).filter(part -> !part.equals(word));
            }
        }
        return Stream.empty();
    }

    private static String lower(Stream<String> words) {
        return words.collect(Collectors.joining(" ")).toLowerCase(Locale.ROOT);
    }
}
