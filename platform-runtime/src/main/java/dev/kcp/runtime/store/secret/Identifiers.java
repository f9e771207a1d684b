package dev.kcp.runtime.store.secret;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Splits identifiers into words, and tells those that a person chose from those that a generator made. */
final class Identifiers {
    private Identifiers() {}

    static Set<String> setOf(String words) {
        return Set.copyOf(List.of(words.strip().split("\\s+")));
    }

    /** The words and numbers of an identifier in lower case: {@code dbAPIKey_2} gives db, api, key and 2. */
    static List<String> of(String text) {
        var words = new ArrayList<String>();
        int start = 0;
        for (int at = 0; at <= text.length(); at++) {
            boolean separator = at == text.length() || !isAlphanumeric(text.charAt(at));
            if (separator || (at > start && beginsWord(text, at))) {
                if (at > start) {
                    words.add(text.substring(start, at).toLowerCase(Locale.ROOT));
                }
                start = separator ? at + 1 : at;
            }
        }
        return words;
    }

    /** Generated text changes between cases and digits far more often than words do, or lacks their vowels. */
    static boolean isRandom(String text) {
        List<String> words = of(text);
        int length = 0;
        int numbers = 0;
        int inWords = 0;
        for (String word : words) {
            length += word.length();
            if (isDigit(word.charAt(0))) {
                numbers++;
            } else if (word.length() >= 3 && isPronounceable(word)) {
                inWords += word.length();
            }
        }
        if (length < 8 || numbers == words.size()) {
            return false;
        }
        return (numbers >= 3 && inWords * 4 < length * 3)
                || (numbers == 2 && inWords * 2 <= length)
                || (length >= 14 && inWords * 5 < length * 2)
                || (length >= 20 && words.size() * 10 > length * 3 && text.length() - length <= 3);
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isAlphanumeric(char c) {
        return isDigit(c) || isUpper(c) || isLower(c);
    }

    static boolean isUpper(char c) {
        return c >= 'A' && c <= 'Z';
    }

    private static boolean isLower(char c) {
        return c >= 'a' && c <= 'z';
    }

    private static boolean isPronounceable(String word) {
        int consonants = 0;
        for (int at = 0; at < word.length(); at++) {
            consonants = "aeiouy".indexOf(word.charAt(at)) >= 0 ? 0 : consonants + 1;
            if (consonants > 4) {
                return false;
            }
        }
        return consonants < word.length();
    }

    private static boolean beginsWord(String text, int at) {
        char previous = text.charAt(at - 1);
        char c = text.charAt(at);
        return isDigit(previous) != isDigit(c)
                || (isUpper(c) && (isLower(previous) || (at + 1 < text.length() && isLower(text.charAt(at + 1)))));
    }
}
