package dev.kcp.runtime.server.terminal;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Measures, shortens and wraps lines by the cells that they take on a terminal. */
public final class Lines {
    /** A pattern for the command that follows a colon and ends its line. A full stop ends a sentence, and so is not in it. */
    static final String CLOSING_COMMAND = "(?<=: )(?:/\\S{0,400}/)?kcp (?:[^;.]|\\.(?=\\S)){1,400}+$";

    /** A word with the space before it. A command line counts as one word, so that it can be copied. */
    private static final Pattern WORD = Pattern.compile(
            "(\\s*+)('kcp [^']{1,200}+'\\S*+|" + CLOSING_COMMAND + "|cd \\S.{0,400} && .*+|export \\w++=\\S++|\\S++)");

    /** An indent, and then perhaps a label or a bullet. */
    private static final Pattern LEAD = Pattern.compile(" *+(?:\\p{Lu}\\p{Ll}{1,10}: ++|[-*] )?");

    /** The ranges of East Asian wide and full-width characters: first and last, in turn. */
    private static final int[] WIDE = {
        0x1100, 0x115f, 0x2e80, 0xa4cf, 0xac00, 0xd7a3, 0xf900, 0xfaff, 0xfe30, 0xfe6f, 0xff00, 0xff60, 0xffe0, 0xffe6,
        0x20000, 0x3fffd
    };

    private Lines() {}

    static int width(String text) {
        return text.codePoints().map(Lines::width).sum();
    }

    private static int width(int character) {
        int type = Character.getType(character);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        for (int at = 0; at < WIDE.length && character >= WIDE[at]; at += 2) {
            if (character <= WIDE[at + 1]) {
                return 2;
            }
        }
        return Character.isEmojiPresentation(character) ? 2 : 1;
    }

    /** The text, or as much of its start as fits before an ellipsis. */
    static String abbreviate(String text, int cells) {
        return width(text) <= cells ? text : start(text, cells - 1) + "…";
    }

    /** The text, or as much of its end as fits after an ellipsis. */
    static String abbreviateStart(String text, int cells) {
        return reversed(abbreviate(reversed(text), cells));
    }

    private static String reversed(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    private static String start(String text, int cells) {
        int end = 0;
        for (int used = 0; end < text.length(); end += Character.charCount(text.codePointAt(end))) {
            used += width(text.codePointAt(end));
            if (used > cells) {
                break;
            }
        }
        return text.substring(0, end);
    }

    /** Breaks a line between words, and indents what goes on. A word that is too long stays whole, so that it can be copied. */
    public static List<String> wrap(String line, int cells, int indent) {
        var lines = new ArrayList<String>();
        var current = new StringBuilder();
        int used = 0;
        for (Matcher word = WORD.matcher(line.stripTrailing()); word.find(); ) {
            int width = width(word.group());
            if (used > indent
                    && used + width > cells
                    && (indent + width(word.group(2)) <= cells || !word.group(2).contains(" "))) {
                lines.add(current.toString());
                current = new StringBuilder().repeat(' ', indent).append(word.group(2));
                used = indent + width(word.group(2));
            } else {
                current.append(word.group());
                used += width;
            }
        }
        lines.add(current.toString());
        return lines;
    }

    /** Wraps a line under its own indent or label, and breaks even the words that are too long. */
    static List<String> fold(String line, int cells) {
        Matcher lead = LEAD.matcher(line);
        int indent = Math.min(lead.lookingAt() ? lead.end() : 0, cells / 2);
        var lines = new ArrayList<String>();
        for (String wrapped : wrap(line, cells, indent)) {
            lines.add(start(wrapped, cells));
            for (int done = lines.getLast().length(); done < wrapped.length(); ) {
                String part = start(wrapped.substring(done), cells - indent);
                lines.add(" ".repeat(indent) + part);
                done += part.length();
            }
        }
        return lines;
    }
}
