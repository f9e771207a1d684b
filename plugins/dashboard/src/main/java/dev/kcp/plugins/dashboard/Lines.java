package dev.kcp.plugins.dashboard;

import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A text by its lines, numbered from 1 as {@code kcp show} numbers them. It copies none until it is asked for. */
final class Lines {
    private static final int LONGEST = 4_000;
    private static final Pattern CODES = Pattern.compile("\\e\\[[0-?]*+[ -/]*+[@-~]");

    private final String text;
    private final int[] ends;

    Lines(String text) {
        this.text = text;
        ends = IntStream.range(0, text.length())
                .filter(at -> text.charAt(at) == '\n' || at == text.length() - 1)
                .toArray();
    }

    int count() {
        return ends.length;
    }

    /** As a terminal would leave it: without colour codes, and without what a carriage return drew over. */
    String get(int number) {
        String raw = text.substring(number == 1 ? 0 : ends[number - 2] + 1, ends[number - 1] + 1);
        String plain = (raw.indexOf('\033') < 0 ? raw : CODES.matcher(raw).replaceAll("")).stripTrailing();
        return plain.substring(plain.lastIndexOf('\r') + 1);
    }

    /** The same, short enough for a page. */
    String clipped(int number) {
        String line = get(number);
        if (line.length() <= LONGEST) {
            return line;
        }
        int end = Character.isLowSurrogate(line.charAt(LONGEST)) ? LONGEST - 1 : LONGEST;
        return line.substring(0, end) + " … ('kcp show' prints the rest of this line)";
    }
}
