package dev.kcp.plugins.outputfilter.fold;

import dev.kcp.plugins.outputfilter.text.Lines;
import java.util.regex.Pattern;

/** Folds what memory checkers print beside their findings: the map of shadow memory, its legend, and banners. */
final class Sanitizers {
    /** A shorter recursion stays, so that an ordinary stack is whole. */
    private static final int MAX_RECURSION = 20;

    private static final Pattern SHADOW_ROW = Pattern.compile("(?:=>)?0x\\p{XDigit}++:[ \\[\\]\\p{XDigit}]++");
    private static final Pattern LEGEND_ROW = Pattern.compile("[A-Z][A-Za-z ]++:(?: ++\\p{XDigit}{2})++ *+");
    private static final Pattern BANNER = Pattern.compile(
            "==\\d++== (?:Memcheck, a |Copyright \\(C\\) |Using Valgrind-|For lists of detected |For counts of detected ).*");

    private Sanitizers() {}

    static void mark(Lines lines, Marks marks) {
        for (int line = 0; line < lines.size(); line++) {
            if (lines.opens(line, "Shadow bytes around ")) {
                line = foldRows(lines, line, SHADOW_ROW, "shadow memory maps", marks);
            } else if (lines.opens(line, "Shadow byte legend ")) {
                line = foldRows(lines, line, LEGEND_ROW, "legends", marks);
            } else if (lines.opens(line, "#") && lines.isFrame(line)) {
                line = foldRecursion(lines, line, marks);
            } else if (lines.start(line) > 0
                    && lines.body(line).startsWith("==")
                    && BANNER.matcher(lines.body(line)).matches()) {
                marks.fold(line, "");
            }
        }
    }

    /** Returns the last line that was dealt with. */
    private static int foldRows(Lines lines, int head, Pattern row, String label, Marks marks) {
        int end = head + 1;
        while (end < lines.size() && row.matcher(lines.words(end)).matches()) {
            end++;
        }
        marks.fold(head, end, label);
        return end - 1;
    }

    /** Returns the last line that was dealt with. */
    private static int foldRecursion(Lines lines, int first, Marks marks) {
        String call = withoutNumber(lines, first);
        int end = first + 1;
        while (end < lines.size() && withoutNumber(lines, end).equals(call)) {
            end++;
        }
        for (int line = first + 1; end - first > MAX_RECURSION && line < end; line++) {
            marks.fold(line, "frames of the same call");
        }
        return end - 1;
    }

    private static String withoutNumber(Lines lines, int line) {
        String words = lines.words(line);
        return words.substring(words.indexOf(' ') + 1);
    }
}
