package dev.kcp.plugins.outputfilter.fold;

import dev.kcp.plugins.outputfilter.text.LineKind;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Template;
import java.util.HashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Folds what compilers and linters repeat. The first few findings of each rule stay whole. Further warnings are counted
 * by rule, and further errors lose the quoted source.
 */
public final class Diagnostics implements Fold {
    private static final int WHOLE_PER_RULE = 3;
    private static final int MAX_HEAD_LENGTH = 300;

    /** {@code a.c:3:1: message}, {@code a.ts(3,1): message}, {@code a.ts:3:1 - message} and Maven's {@code A.java:[3,1] message}. */
    private static final Pattern LOCATED =
            Pattern.compile("(?::\\d++(?::\\d++)?(?::| -)|\\(\\d++,\\d++\\):|:\\[\\d++,\\d++]) ");

    /** ESLint and stylelint, below the file's name. */
    private static final Pattern LISTED = Pattern.compile(":\\d++ ++(?=error|warning|✖|⚠)");

    /** A code such as {@code TS2304} or {@code E501}. */
    private static final Pattern CODE = Pattern.compile("(?:(?:error|warning)[:\\[ ] ?)?([A-Z]{1,4}\\d{3,5})\\b");

    /** A rule's name, as the last word of a line. */
    private static final Pattern NAME = Pattern.compile("[\\[( ]([-@\\w/.]{4,50}+)[])]?");

    @Override
    public void mark(Lines lines, Marks marks) {
        var seen = new HashMap<String, Integer>();
        int notes = 0;
        boolean folded = false;
        for (int line = 0; line < lines.size(); line++) {
            int message = messageAt(lines, line);
            if (message < 0) {
                continue;
            }
            String text = lines.text(line).substring(message);
            int end = endOfQuote(lines, line);
            boolean note = text.startsWith("note: ");
            notes = note ? notes + 1 : 0;
            String name = note ? "" : ruleOf(text);
            boolean warning = lines.body(line).regionMatches(true, 0, "[warn", 0, 5) || text.startsWith("warning");
            String key = warning
                    + (name.isEmpty()
                            ? Integer.toString(Template.wording(
                                    text.replace('\'', '"').replace('‘', '"').replace('’', '"')))
                            : name);
            boolean surplus = note ? notes > WHOLE_PER_RULE : seen.merge(key, 1, Integer::sum) > WHOLE_PER_RULE;
            // A note goes where its finding goes.
            folded = note ? folded : surplus && warning;
            if (note && (folded || surplus)) {
                marks.fold(line, end, folded ? "" : "more notes");
            } else if (folded) {
                marks.fold(line, end, name.isEmpty() ? "more such warnings" : "more " + name);
            } else if (surplus) {
                foldQuote(lines, line, end, marks);
            }
            line = end - 1;
        }
        foldEmptyHeadings(lines, marks);
        Sanitizers.mark(lines, marks);
    }

    /** The name of a file or a function goes with the last of the findings under it. */
    private static void foldEmptyHeadings(Lines lines, Marks marks) {
        for (int line = 0; line + 1 < lines.size(); line++) {
            if (marks.has(line) || !marks.has(line + 1)) {
                continue;
            }
            boolean file = lines.indent(line) == 0 && lines.isListedFinding(line + 1);
            int end = line + 1;
            while (end < lines.size() && marks.has(end)) {
                end++;
            }
            if ((file || lines.text(line).contains(": In function "))
                    && (end == lines.size() || messageAt(lines, end) < 0)) {
                marks.fold(line, file ? "files" : "");
            }
        }
    }

    /**
     * Only the source and the mark below it. What a compiler says beside them, such as the missing symbol, stays, and so
     * does a hint with the code that it suggests.
     */
    private static void foldQuote(Lines lines, int head, int end, Marks marks) {
        for (int line = head + 1; line < end && !isHint(lines, line); line++) {
            boolean marked = line + 1 < end
                    && isMark(lines.body(line + 1))
                    && lines.body(line + 1).contains("^")
                    && !(line + 2 < end && lines.opens(line + 2, "|"));
            if (marked || (isMark(lines.body(line)) && marks.has(line - 1))) {
                marks.fold(line, "");
            }
        }
    }

    private static boolean isHint(Lines lines, int line) {
        return lines.opens(line, "help: ") || lines.opens(line, "note: ") || lines.opens(line, "= ");
    }

    private static boolean isMark(String text) {
        return text.chars().allMatch(c -> " \t|^~".indexOf(c) >= 0);
    }

    private static String ruleOf(String message) {
        Matcher code = CODE.matcher(message);
        if (code.lookingAt()) {
            return code.group(1);
        }
        int space = message.lastIndexOf(' ');
        Matcher name =
                NAME.matcher(message).region(message.startsWith("  ", space - 1) ? space : space + 1, message.length());
        return name.matches() ? name.group(1) : "";
    }

    /** Where the message begins, if the line opens a finding; otherwise -1. */
    private static int messageAt(Lines lines, int line) {
        if (pointsOn(lines, line) && !isHint(lines, line)) {
            return lines.start(line);
        }
        String text = lines.text(line);
        int start = lines.start(line);
        int place = placeIn(text, start);
        if (place < 0) {
            return -1;
        }
        Matcher rest = (Character.isDigit(text.charAt(start)) ? LISTED : LOCATED)
                .matcher(text)
                .region(place, text.length());
        return rest.lookingAt() ? rest.end() : -1;
    }

    /** The first colon or bracket of the first word, if a digit follows; otherwise -1. */
    private static int placeIn(String text, int start) {
        int end = Math.min(text.length() - 2, start + MAX_HEAD_LENGTH);
        for (int at = start + 1; at < end; at++) {
            char c = text.charAt(at);
            if (c == ' ' || c == ':' || c == '(') {
                return c != ' ' && Character.isDigit(text.charAt(text.charAt(at + 1) == '[' ? at + 2 : at + 1))
                        ? at
                        : -1;
            }
        }
        return -1;
    }

    private static boolean pointsOn(Lines lines, int line) {
        return line + 1 < lines.size()
                && lines.text(line + 1).startsWith("--> ", lines.start(line + 1))
                && lines.indent(line + 1) > 0;
    }

    /** The quoted source is indented, or has line numbers before a bar. */
    private static int endOfQuote(Lines lines, int head) {
        int end = head + 1;
        while (end < lines.size() && lines.gapBefore(end) == null && !lines.isBlank(end) && messageAt(lines, end) < 0) {
            String text = lines.body(end);
            boolean quoted =
                    text.contains(" |") || text.startsWith("...") || isHint(lines, end) || pointsOn(lines, head);
            if (!quoted && (lines.indent(end) <= lines.indent(head) || lines.kind(end) == LineKind.ERROR)) {
                break;
            }
            end++;
        }
        return end;
    }
}
