package dev.kcp.runtime.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.text.Ansi;
import dev.kcp.api.text.Text;
import java.net.URLDecoder;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A text with one layer of escapes undone, and the way back from its indexes to those of the original. */
public final class Unescaped {
    private static final Pattern ESCAPE = Pattern.compile(
            Ansi.SEQUENCE
                    + "|(?:\\^\\[|\\\\(?:e|033|x1[bB]))\\[[\\d;]*+[mK]|\\\\u\\p{XDigit}{4}|\\\\[\\\\\"'/nrt]"
                    + "|(?:%\\p{XDigit}{2}|\\\\x[2-9a-fA-F]\\p{XDigit}|\\\\[23][0-7]{2}){1,64}+"
                    + "|&(?:amp|lt|gt|quot|apos|szlig|nbsp|[a-zA-Z](?:uml|acute|grave|circ|tilde|cedil|ring)|#\\d{2,4}|#x\\p{XDigit}{2,4});");
    private static final String JSON_COLOUR_START = "\\u001";
    private static final Pattern JSON_COLOUR = Pattern.compile("\\\\u001[bB]\\[[0-9;]{0,40}+[mK]");
    private static final Pattern OCTAL = Pattern.compile("\\\\([0-7]{3})");
    private static final Map<String, String> ENTITIES = Map.of(
            "&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", "\"", "&apos;", "'", "&szlig;", "ß", "&nbsp;", " ");

    /** For each escape: where its meaning starts and ends in {@link #text}, and where it started and ended. */
    private final int[] places;

    private final String original;
    private final String text;

    /** Takes the start and end of each escape in turn. Without {@code decode}, the escapes are dropped. */
    private Unescaped(String original, int[] bounds, boolean decode) {
        this.original = original;
        places = new int[2 * bounds.length];
        var plain = new StringBuilder();
        int copied = 0;
        for (int n = 0; n < bounds.length; n += 2) {
            places[2 * n] = plain.append(original, copied, bounds[n]).length();
            copied = bounds[n + 1];
            places[2 * n + 1] = plain.append(decode ? meaning(original.substring(bounds[n], copied)) : "")
                    .length();
            places[2 * n + 2] = bounds[n];
            places[2 * n + 3] = copied;
        }
        text = places.length == 0
                ? original
                : plain.append(original, copied, original.length()).toString();
    }

    /** Undoes colour codes, the escapes of JSON and of string literals, percent-encoding and HTML's entities; empty if there are none. */
    public static Optional<Unescaped> of(String text) {
        if (IntStream.of('\033', '\\', '%', '&', '^').allMatch(c -> text.indexOf(c) < 0)) {
            return Optional.empty();
        }
        int[] bounds = ESCAPE.matcher(text)
                .results()
                .flatMapToInt(escape -> IntStream.of(escape.start(), escape.end()))
                .toArray();
        return bounds.length == 0 ? Optional.empty() : Optional.of(new Unescaped(text, bounds, true));
    }

    /** Drops colour codes, raw or as JSON writes them. Jumping by {@code indexOf} is many times faster than a regex search. */
    public static Unescaped withoutColours(String text) {
        IntStream.Builder bounds = IntStream.builder();
        Matcher rawCode = Ansi.SEQUENCE.matcher(text);
        Matcher jsonCode = JSON_COLOUR.matcher(text);
        int raw = text.indexOf('\033');
        int json = text.indexOf(JSON_COLOUR_START);
        for (int end = 0; raw >= 0 || json >= 0; ) {
            boolean isRaw = json < 0 || (raw >= 0 && raw < json);
            int start = isRaw ? raw : json;
            Matcher code = isRaw ? rawCode : jsonCode;
            if (start >= end && code.region(start, text.length()).lookingAt()) {
                end = code.end();
                bounds.add(start).add(end);
            }
            if (isRaw) {
                raw = text.indexOf('\033', start + 1);
            } else {
                json = text.indexOf(JSON_COLOUR_START, start + 1);
            }
        }
        return new Unescaped(text, bounds.build().toArray(), false);
    }

    /** Leaves the text as it is. */
    public static Unescaped verbatim(String text) {
        return new Unescaped(text, new int[0], false);
    }

    /**
     * Returns the original with a mark in place of each run of these indexes into {@link #text}. Line ends stay, and so
     * do line numbers.
     */
    public String redact(BitSet hidden, String mark) {
        if (hidden.isEmpty()) {
            return original;
        }
        var redacted = new StringBuilder(original.length());
        int copied = 0;
        for (int from = hidden.nextSetBit(0), to; from >= 0; from = hidden.nextSetBit(to)) {
            to = hidden.nextClearBit(from);
            int start = start(from);
            redacted.append(original, copied, start).append(mark);
            copied = end(to - 1);
            redacted.repeat('\n', Text.newlines(original, start, copied));
        }
        return redacted.append(original, copied, original.length()).toString();
    }

    public String text() {
        return text;
    }

    /** Where the character at this index begins in the original. */
    public int start(int index) {
        int escape = lastAtOrBefore(index);
        return escape < 0 ? index : index < places[escape + 1] ? places[escape + 2] : after(escape, index);
    }

    /** Where the character at this index ends in the original. */
    public int end(int index) {
        int escape = lastAtOrBefore(index);
        return escape < 0 ? index + 1 : index < places[escape + 1] ? places[escape + 3] : after(escape, index) + 1;
    }

    private int after(int escape, int index) {
        return places[escape + 3] + index - places[escape + 1];
    }

    private int lastAtOrBefore(int index) {
        int low = 0;
        for (int high = places.length / 4; low < high; ) {
            int middle = (low + high) >>> 1;
            if (places[4 * middle] <= index) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 4 * (low - 1);
    }

    private static String meaning(String escape) {
        if (escape.matches("(?:%|\\\\x[^1]|\\\\[23]).*")) {
            String percents = OCTAL.matcher(escape.replace("\\x", "%"))
                    .replaceAll(octal -> "%" + Integer.toHexString(Integer.parseInt(octal.group(1), 8)));
            return URLDecoder.decode(percents, UTF_8);
        }
        if (escape.startsWith("&") && !escape.startsWith("&#")) {
            // Forgotten text is found without its accents, so the letter is enough.
            return ENTITIES.getOrDefault(escape, escape.substring(1, 2));
        }
        if (escape.startsWith("&#")) {
            return Character.toString(
                    escape.charAt(2) == 'x'
                            ? Integer.parseInt(escape, 3, escape.length() - 1, 16)
                            : Integer.parseInt(escape, 2, escape.length() - 1, 10));
        }
        if (escape.startsWith("\\u")) {
            return Character.toString(HexFormat.fromHexDigits(escape, 2, 6));
        }
        return escape.length() == 2 ? escape.replace("\\/", "/").translateEscapes() : "";
    }
}
