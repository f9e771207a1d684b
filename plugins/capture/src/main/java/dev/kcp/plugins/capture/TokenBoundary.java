package dev.kcp.plugins.capture;

/** Moves a cut in a line to the edge of a word, since masking would not recognise half a secret. */
final class TokenBoundary {
    private static final int MAX_TOKEN_LENGTH = 500;

    private TokenBoundary() {}

    /** Drops the partial word from a text that was cut at its end. */
    static String dropLastToken(String text) {
        int at = text.length();
        while (at > 0 && text.length() - at <= MAX_TOKEN_LENGTH && isInToken(text.charAt(at - 1))) {
            at--;
        }
        return at == 0 || text.length() - at > MAX_TOKEN_LENGTH ? text : text.substring(0, at);
    }

    /** Drops the partial word from a text that was cut at its start. */
    static String dropFirstToken(String text) {
        int at = 0;
        while (at < text.length() && at <= MAX_TOKEN_LENGTH && isInToken(text.charAt(at))) {
            at++;
        }
        return at == text.length() || at > MAX_TOKEN_LENGTH ? text : text.substring(at);
    }

    private static boolean isInToken(char c) {
        return c < 128 && (Character.isLetterOrDigit(c) || "_-+/=.".indexOf(c) >= 0);
    }
}
