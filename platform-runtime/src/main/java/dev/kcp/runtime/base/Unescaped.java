package dev.kcp.runtime.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.text.Ansi;
import java.net.URLDecoder;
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
    private static final Pattern OCTAL = Pattern.compile("\\\\([0-7]{3})");
    private static final Map<String, String> ENTITIES = Map.of(
            "&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", "\"", "&apos;", "'", "&szlig;", "ß", "&nbsp;", " ");

    /** For each escape: where its meaning starts and ends in {@link #text}, and where it started and ended. */
    private final int[] places;

    private final String text;

    private Unescaped(String original, Pattern escapes) {
        var plain = new StringBuilder();
        IntStream.Builder found = IntStream.builder();
        int copied = 0;
        for (Matcher escape = escapes.matcher(original); escape.find(); copied = escape.end()) {
            found.add(plain.append(original, copied, escape.start()).length())
                    .add(plain.append(meaning(escape.group())).length())
                    .add(escape.start())
                    .add(escape.end());
        }
        places = found.build().toArray();
        text = places.length == 0
                ? original
                : plain.append(original, copied, original.length()).toString();
    }

    /** Undoes colour codes, the escapes of JSON and of string literals, percent-encoding and HTML's entities. */
    public static Optional<Unescaped> of(String text) {
        return IntStream.of('\033', '\\', '%', '&', '^').anyMatch(c -> text.indexOf(c) >= 0)
                ? Optional.of(new Unescaped(text, ESCAPE)).filter(undone -> undone.places.length > 0)
                : Optional.empty();
    }

    public static Optional<Unescaped> withoutColours(String text) {
        return text.indexOf('\033') < 0 ? Optional.empty() : Optional.of(new Unescaped(text, Ansi.SEQUENCE));
    }

    public String text() {
        return text;
    }

    /** Where the character at this index begins in the original. */
    public int start(int index) {
        int escape = lastAtOrBefore(index);
        return escape < 0 ? index : index < places[escape + 1] ? places[escape + 2] : after(escape, index);
    }

    /** Where it ends there. */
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
