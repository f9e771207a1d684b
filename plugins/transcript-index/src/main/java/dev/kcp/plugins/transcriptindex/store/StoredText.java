package dev.kcp.plugins.transcriptindex.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.text.Ansi;
import dev.kcp.api.text.Text;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Cleans, bounds and hashes text. */
public final class StoredText {
    private static final Pattern CONTROL =
            Pattern.compile(Ansi.SEQUENCE + "|\\r(?=\\n)|[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\x7f-\\x9f]");

    private StoredText() {}

    /** Without anything that a terminal would act on. */
    static String clean(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if ((c < ' ' && c != '\n' && c != '\t') || (c >= 0x7f && c < 0xa0)) {
                return CONTROL.matcher(text).replaceAll("").replace('\r', '\n');
            }
        }
        return text;
    }

    /** The start and the end of text that is too long. Half a secret is not recognised, so it must be masked already. */
    static String bound(String masked, int chars) {
        if (masked.length() <= chars) {
            return masked;
        }
        String head = Text.truncate(masked, chars * 5 / 8);
        int tail = Text.truncate(masked, masked.length() - chars * 3 / 8).length();
        return head
                + String.format(Locale.ROOT, "\n[kcp: %,d characters were not kept]\n", tail - head.length())
                + masked.substring(tail);
    }

    /** The start of text that is not masked yet, on one line. */
    static String maskedLine(String text, int chars, UnaryOperator<String> mask) {
        // The end of what is masked may hold half a secret, so it is dropped.
        return Text.oneLine(Text.truncate(mask.apply(clean(Text.truncate(text, chars + 4_000))), 4 * chars), chars);
    }

    /** A hash as an item of a stored list. With a space after it, one that ends in "pw" would get the next masked as a password. */
    static String listed(long hash) {
        return Long.toUnsignedString(hash, Character.MAX_RADIX) + ",";
    }

    /** Reads a list of hashes. Older lists have spaces between them, and one that masking has spoilt there is left out. */
    static Stream<Long> hashes(String stored) {
        return Stream.of(stored.split("[ ,]", -1))
                .filter(hash -> !hash.isEmpty() && !hash.contains("["))
                .map(hash -> Long.parseUnsignedLong(hash, Character.MAX_RADIX));
    }

    /** Whether {@link #bound} has shortened it. */
    static boolean isShortened(String text) {
        return text.contains(" characters were not kept]\n");
    }

    /** 64 bits, the same in every version: they are stored. */
    public static long hash(String text) {
        var checksum = new CRC32C();
        checksum.update(text.getBytes(UTF_8));
        return checksum.getValue() << 32 | Integer.toUnsignedLong(text.hashCode());
    }
}
