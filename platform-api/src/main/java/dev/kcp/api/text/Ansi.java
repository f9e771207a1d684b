package dev.kcp.api.text;

import java.util.regex.Pattern;

/**
 * The escape sequences by which a program colours its output or moves a terminal's cursor.
 *
 * @apiNote Stable.
 * @since 1.1
 */
public final class Ansi {
    /** One control sequence (CSI), as ECMA-48 defines it. */
    public static final Pattern SEQUENCE = Pattern.compile("\\e\\[[0-?]*+[ -/]*+[@-~]");

    /** A colour code whose escape was written as {@code ^[}. Only these few, since a regular expression can begin alike. */
    private static final Pattern CARET_CODE = Pattern.compile("\\^\\[(?:\\[[\\d;]*+[mK]|\\(B(?=\\^\\[))");

    private static final char ESCAPE = '\033';
    private static final int MAX_TITLE_LENGTH = 2_000;

    private Ansi() {}

    /** The text without its control sequences. */
    public static String strip(String text) {
        return text.indexOf('\033') < 0 ? text : SEQUENCE.matcher(text).replaceAll("");
    }

    /**
     * One line as a terminal draws it: without control sequences, titles, links and what a backspace erased. Carriage
     * returns stay, and part the states that were drawn over each other.
     */
    public static String render(String line) {
        String coded = line.contains("^[") ? CARET_CODE.matcher(line).replaceAll("") : line;
        String plain = coded.indexOf(ESCAPE) < 0 ? coded : withoutCodes(coded);
        return plain.indexOf('\b') < 0 ? plain : withoutErased(plain);
    }

    /** Reads a move to the first column as a carriage return. */
    private static String withoutCodes(String raw) {
        var text = new StringBuilder(raw.length());
        int from = 0;
        for (int at = raw.indexOf(ESCAPE); at >= 0; at = raw.indexOf(ESCAPE, from)) {
            text.append(raw, from, at);
            from = endOfCode(raw, at);
            if (raw.charAt(from - 1) == 'G' && (from - at == 3 || raw.startsWith("[1G", at + 1))) {
                text.append('\r');
            }
        }
        return text.append(raw, from, raw.length()).toString();
    }

    private static String withoutErased(String raw) {
        var text = new StringBuilder(raw.length());
        for (int at = 0; at < raw.length(); at++) {
            if (raw.charAt(at) == '\b') {
                text.setLength(Math.max(0, text.length() - 1));
            } else {
                text.append(raw.charAt(at));
            }
        }
        return text.toString();
    }

    private static int endOfCode(String raw, int escape) {
        return switch (escape + 1 < raw.length() ? raw.charAt(escape + 1) : ' ') {
            case '[' -> endOfCommand(raw, escape);
            case ']' -> endOfTitle(raw, escape);
            case '(', ')' -> Math.min(escape + 3, raw.length());
            case '\\', '7', '8', '=', '>', 'D', 'E', 'M' -> escape + 2;
            default -> escape + 1;
        };
    }

    private static int endOfCommand(String raw, int escape) {
        int at = escape + 2;
        while (at < raw.length() && raw.charAt(at) >= ' ' && raw.charAt(at) < '@') {
            at++;
        }
        return Math.min(at + 1, raw.length());
    }

    /** A title or a link goes up to a bell, or to the next code. */
    private static int endOfTitle(String raw, int escape) {
        for (int at = escape + 2; at < Math.min(raw.length(), escape + MAX_TITLE_LENGTH); at++) {
            if (raw.charAt(at) == '\007' || raw.charAt(at) == ESCAPE) {
                return raw.charAt(at) == ESCAPE ? at : at + 1;
            }
        }
        return escape + 1;
    }
}
