package dev.kcp.runtime.store.secret;

import dev.kcp.api.text.Ansi;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Text without its colour codes, which would hide a secret by standing between a name and its value. */
final class Uncoloured {
    /** JSON writes the escape character as six characters. */
    private static final Pattern ESCAPED_CODE = Pattern.compile("\\\\u001[bB]\\[[0-9;]{0,40}+[mK]");

    private static final String ESCAPED_START = "\\u001";

    private final String text;

    /** This holds the start and the end of each code in the original. */
    private final int[] codes;

    private int next;
    private int removed;

    Uncoloured(String original) {
        codes = findCodes(original);
        if (codes.length == 0) {
            text = original;
            return;
        }
        var plain = new StringBuilder(original.length());
        int copied = 0;
        for (int code = 0; code < codes.length; code += 2) {
            plain.append(original.substring(copied, codes[code]));
            copied = codes[code + 1];
        }
        text = plain.append(original.substring(copied)).toString();
    }

    String text() {
        return text;
    }

    /** Where a character of {@link #text} stands in the original. Each index asked for must be no less than the last. */
    int indexInOriginal(int index) {
        for (; next < codes.length && codes[next] <= index + removed; next += 2) {
            removed += codes[next + 1] - codes[next];
        }
        return index + removed;
    }

    /** This jumps from code to code with {@code indexOf}, which is many times faster than a search by the pattern. */
    private static int[] findCodes(String original) {
        IntStream.Builder codes = IntStream.builder();
        Matcher rawCode = Ansi.SEQUENCE.matcher(original);
        Matcher escapedCode = ESCAPED_CODE.matcher(original);
        int raw = original.indexOf('\033');
        int escaped = original.indexOf(ESCAPED_START);
        int end = 0;
        while (raw >= 0 || escaped >= 0) {
            boolean isRaw = escaped < 0 || (raw >= 0 && raw < escaped);
            int start = isRaw ? raw : escaped;
            Matcher code = isRaw ? rawCode : escapedCode;
            if (start >= end && code.region(start, original.length()).lookingAt()) {
                end = code.end();
                codes.add(start).add(end);
            }
            if (isRaw) {
                raw = original.indexOf('\033', start + 1);
            } else {
                escaped = original.indexOf(ESCAPED_START, start + 1);
            }
        }
        return codes.build().toArray();
    }
}
