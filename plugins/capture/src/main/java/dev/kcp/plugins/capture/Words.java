package dev.kcp.plugins.capture;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The wording that the replies share. */
final class Words {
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
}
