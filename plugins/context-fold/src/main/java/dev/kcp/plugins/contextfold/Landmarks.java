package dev.kcp.plugins.contextfold;

import dev.kcp.api.text.Text;
import java.util.List;
import java.util.Set;

/** Knows the lines by which one finds one's way in a text, and shortens each to what names it. */
final class Landmarks {
    private static final Set<String> MODIFIERS = Set.of(
            "export default public private protected internal static final abstract sealed async pub pub(crate) override open data suspend unsafe declare"
                    .split(" "));
    private static final Set<String> DEFINERS = Set.of(
            "def defp defmodule class interface enum record struct trait impl module mod namespace object type fn func fun function sub message service"
                    .split(" "));
    private static final Set<String> VARIABLES = Set.of("const", "let", "var", "val");
    private static final Set<String> STATEMENTS = Set.of(
            "if for foreach while switch catch else return do try with new throw await defer go case when match using lock synchronized select"
                    .split(" "));
    private static final List<String> TESTS = List.of("describe(", "it(", "test(");
    private static final String DIFF = "diff --git a/";
    private static final int MAX_LINE = 300;
    private static final int MAX_LABEL = 80;

    /** Deeper down there are statements, and few definitions. */
    private static final int MAX_INDENT = 8;

    private Landmarks() {}

    /** A heading of Markdown, or nothing. */
    static String heading(String line) {
        int level = 0;
        while (line.startsWith("#", level)) {
            level++;
        }
        return level > 0 && line.startsWith(" ", level) ? Text.oneLine(line, MAX_LABEL) : "";
    }

    /** The start of a definition up to its name, also in a diff; the file that a diff goes on to; or nothing. */
    static String definition(String line) {
        if (line.startsWith(DIFF)) {
            return "diff " + line.substring(line.lastIndexOf(" b/") < 0 ? DIFF.length() : line.lastIndexOf(" b/") + 3);
        }
        if (line.startsWith("+") || line.startsWith("-")) {
            String changed = line.startsWith(" ", 1) && !line.startsWith(" ", 2) ? "" : inLine(line.substring(1));
            return changed.isEmpty() ? "" : line.charAt(0) + changed;
        }
        return inLine(line);
    }

    private static String inLine(String line) {
        String code = line.stripLeading();
        int indent = line.length() - code.length();
        return code.isEmpty() || line.length() > MAX_LINE || indent > MAX_INDENT || !Character.isLetter(code.charAt(0))
                ? ""
                : Text.abbreviate(inCode(code.stripTrailing(), indent == 0), MAX_LABEL);
    }

    private static String inCode(String code, boolean isAtMargin) {
        int start = 0;
        String word = wordAt(code, 0);
        while (MODIFIERS.contains(word) && start + word.length() < code.length()) {
            start += word.length() + 1;
            word = wordAt(code, start);
        }
        int after = start + word.length() + 1;
        if (DEFINERS.contains(word) || (isAtMargin && VARIABLES.contains(word))) {
            // A method of Go has its receiver before its name.
            int name = word.equals("func") && code.startsWith("(", after) ? code.indexOf(") ", after) + 2 : after;
            int end = name < after ? name : endOfName(code, name);
            return end > name && !continuesAsProse(code, end)
                    ? word + " " + receiver(code.substring(after, name)) + code.substring(name, end)
                    : "";
        }
        int open = code.indexOf('(');
        if (open <= start || STATEMENTS.contains(word)) {
            return "";
        }
        if (TESTS.contains(code.substring(0, open + 1)) && code.lastIndexOf(',') > open) {
            return code.substring(0, code.lastIndexOf(',')) + ")";
        }
        int name = code.lastIndexOf(' ', open) + 1;
        boolean isMethod = (start > 0 || opensBody(code))
                && code.lastIndexOf('=', open) < 0
                && name < open
                && !DEFINERS.contains(code.substring(name, open))
                && endOfName(code, name) == open;
        return isMethod ? code.substring(name, open) + "()" : "";
    }

    /** A call that takes a lambda ends in a brace too, but with its parenthesis still open. */
    private static boolean opensBody(String code) {
        return code.endsWith("{")
                && code.chars().filter(sign -> sign == '(').count()
                        == code.chars().filter(sign -> sign == ')').count();
    }

    /** Of {@code (s *Store) }, the type and a dot. */
    private static String receiver(String declared) {
        int end = declared.lastIndexOf(')');
        if (end < 0) {
            return "";
        }
        int start = Math.max(declared.lastIndexOf('*', end), Math.max(0, declared.lastIndexOf(' ', end)));
        return declared.substring(start + 1, end) + ".";
    }

    /** A sentence may begin with "type" or "message" too. */
    private static boolean continuesAsProse(String code, int end) {
        String rest = code.substring(end);
        return rest.chars().filter(sign -> sign == ' ').count() > 2
                && rest.chars().noneMatch(sign -> "({=:<".indexOf(sign) >= 0);
    }

    private static String wordAt(String code, int start) {
        int end = code.indexOf(' ', start);
        return code.substring(start, end < 0 ? code.length() : end);
    }

    private static int endOfName(String code, int start) {
        int end = start;
        while (end < code.length() && Character.isJavaIdentifierPart(code.charAt(end))) {
            end++;
        }
        return end;
    }
}
