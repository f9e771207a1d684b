package dev.kcp.manifests;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The escapes that a shell resolves in {@code $'...'}. */
final class Escapes {
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:(x\\p{XDigit}{1,2}|u\\p{XDigit}{1,4}|U0000\\p{XDigit}{4})|([0-7]{1,3})|([abeEfnrtv\\\\'\"?]))");
    private static final String LETTERS = "abeEfnrtv\\'\"?";
    private static final String MEANINGS = "\7\b\33\33\f\n\r\t\13\\'\"?";

    private Escapes() {}

    static String resolve(String text) {
        return ESCAPE.matcher(text).replaceAll(escape -> Matcher.quoteReplacement(Character.toString(meaning(escape))));
    }

    private static int meaning(MatchResult escape) {
        if (escape.group(1) != null) {
            return Integer.parseInt(escape.group(1).substring(1), 16);
        }
        return escape.group(2) != null
                ? Integer.parseInt(escape.group(2), 8)
                : MEANINGS.charAt(LETTERS.indexOf(escape.group(3)));
    }
}
