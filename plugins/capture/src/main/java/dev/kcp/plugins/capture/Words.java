package dev.kcp.plugins.capture;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The wording that the replies share. */
final class Words {
    private static final int MAX_TOKEN_LENGTH = 500;

    private Words() {}

    static String count(long value, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", value, noun, value == 1 ? "" : "s");
    }

    static String size(long bytes) {
        return bytes < 10_000
                ? count(bytes, "byte")
                : bytes < 1 << 20 ? bytes / 1_024 + " KB" : String.format(Locale.ROOT, "%.1f MB", bytes / 1_048_576.0);
    }

    /** On one line of at most about so many characters. */
    static String brief(String text, int chars) {
        return first(text, chars).replaceAll("[\\s\\p{Cntrl}]+", " ").strip() + (text.length() > chars ? "…" : "");
    }

    /** At most so many characters, never half of one. */
    static String first(String text, int chars) {
        return text.length() <= chars
                ? text
                : text.substring(0, chars > 0 && Character.isLowSurrogate(text.charAt(chars)) ? chars - 1 : chars);
    }

    /** Models often fill optional arguments with empty text. */
    static Optional<String> given(@Nullable String text) {
        return Optional.ofNullable(text).filter(value -> !value.isBlank());
    }

    /** Text that was cut at its end, without the part of a word there: half a secret would not be masked. */
    static String withoutLastPart(String text) {
        int at = text.length();
        while (at > 0 && text.length() - at <= MAX_TOKEN_LENGTH && isInToken(text.charAt(at - 1))) {
            at--;
        }
        return at == 0 || text.length() - at > MAX_TOKEN_LENGTH ? text : text.substring(0, at);
    }

    /** The same for text that was cut at its start. */
    static String withoutFirstPart(String text) {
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
