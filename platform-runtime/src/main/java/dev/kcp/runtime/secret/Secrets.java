package dev.kcp.runtime.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kcp.api.store.Storage;
import org.jspecify.annotations.Nullable;

/**
 * Masks secrets. Every store, log and file that kcp writes for a plugin calls this first.
 *
 * <p>It runs on the hook's path, so it makes one pass and tries a rule only where two characters, or an {@code =} or
 * {@code :}, could begin one. Masking twice changes nothing, and line numbers stay as they were.
 */
public final class Secrets {
    /** What stands in place of a secret. */
    public static final String MARK = Storage.MASKED;

    private Secrets() {}

    /** The text without its secrets; the same instance if it has none. */
    public static String mask(String text) {
        var plain = new Uncoloured(text);
        StringBuilder masked = null;
        int copied = 0;
        for (Span secret = next(plain.text(), 0); secret != null; secret = next(plain.text(), secret.end())) {
            int start = plain.indexInOriginal(secret.start());
            masked = masked == null ? new StringBuilder(text.length()) : masked;
            masked.append(text, copied, start).append(MARK);
            copied = plain.indexInOriginal(secret.end() - 1) + 1;
            for (int inside = start; inside < copied; inside++) {
                if (text.charAt(inside) == '\n') {
                    masked.append('\n');
                }
            }
        }
        return masked == null
                ? text
                : masked.append(text, copied, text.length()).toString();
    }

    /** The same for bytes, which stay exact also where they are not UTF-8: Latin-1 maps each byte to a character. */
    public static byte[] mask(byte[] bytes) {
        String masked = mask(new String(bytes, ISO_8859_1));
        return masked.contains(MARK) ? masked.getBytes(ISO_8859_1) : bytes;
    }

    private static @Nullable Span next(String text, int from) {
        for (int at = from; at < text.length() - 1; at++) {
            char c = text.charAt(at);
            Span secret = Shapes.mayBegin(c, text.charAt(at + 1)) ? Shapes.find(text, at) : null;
            if (secret == null && (c == '=' || c == ':')) {
                secret = Assignments.find(text, at);
            } else if (secret == null && c == 'E' && text.charAt(at + 1) == 'N') {
                secret = KeyEnds.find(text, at, from);
            }
            if (secret != null) {
                return secret;
            }
        }
        return null;
    }
}
