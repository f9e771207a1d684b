package dev.kcp.runtime.secret;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Secrets that are known by their name: variables, options, JSON and YAML fields, URL parameters and headers. */
final class Assignments {
    /** Only so much of a value is judged, which keeps the time linear when many are turned down. */
    private static final int JUDGED = 120;

    private static final Pattern SCHEME = Pattern.compile("(?i)(?:basic|bearer|token|digest|negotiate) +");

    /** The type between a name and its value, as in {@code password: str = "x"}. */
    private static final Pattern TYPE = Pattern.compile("&?[\\w\\[\\]?]{1,30}+ = (?=[\"'])");

    private static final Pattern BLOCK = Pattern.compile("[|>][+-]?");
    /** A YAML list of single words, from the end of its key's line. */
    private static final Pattern LIST = Pattern.compile(
            "\\r?\\n *+- (?!\\[masked])([^\\s:]++(?=\\r?\\n|\\z)(?:\\r?\\n *+- [^\\s:]++(?=\\r?\\n|\\z))*+)");

    private static final Pattern PLACEHOLDER = Pattern.compile(
            "(?s)\\[masked.*|\\$[{(].*|\\$[A-Z_][A-Z0-9_]*|\\*+|[{\\[]|(?i:true|false|null|none|nil|undefined|string|str)");

    private Assignments() {}

    /** The secret after the {@code =} or {@code :} at {@code separator}, if the name before it says there is one. */
    static @Nullable Span find(String text, int separator) {
        boolean colon = text.charAt(separator) == ':' && !text.startsWith(":=", separator);
        SecretName name = SecretName.before(text, separator, colon);
        if (name == null || text.startsWith("::", separator) || text.startsWith("==", separator)) {
            return null;
        }
        int start = separator + (text.startsWith("=>", separator) || text.startsWith(":=", separator) ? 2 : 1);
        // The end of a bold name in Markdown.
        start += colon && text.startsWith("** ", start) ? 2 : 0;
        boolean tight = !colon && !text.startsWith(" ", separator - 1);
        while (!tight && (text.startsWith(" ", start) || text.startsWith("\t", start))) {
            start++;
        }
        Matcher type = TYPE.matcher(text).region(start, text.length());
        start = colon && type.lookingAt() ? type.end() : start;
        int indent = colon ? indentOf(text, name.start()) : -1;
        String quote = Stream.of("\\\"", "\"", "'")
                .filter(startingAt(text, start))
                .findFirst()
                .orElse("");
        start += quote.length();
        Matcher scheme = SCHEME.matcher(text).region(start, text.length());
        start = name.kind() == SecretName.Kind.HEADER && scheme.lookingAt() ? scheme.end() : start;

        String endings = endings(name, indent >= 0);
        int end = end(text, start, Math.min(text.length(), start + JUDGED), quote, endings);
        String value = text.substring(start, end);
        if (quote.isEmpty() && BLOCK.matcher(value).matches()) {
            return indent < 0 ? null : block(text, end, indent);
        }
        if (quote.isEmpty() && value.isEmpty() && indent >= 0 && name.kind() == SecretName.Kind.CERTAIN) {
            Matcher list = LIST.matcher(text).region(end, text.length());
            return list.lookingAt() ? new Span(list.start(1), list.end(1)) : null;
        }
        boolean code = quote.isEmpty()
                && !tight
                && name.kind() != SecretName.Kind.HEADER
                && value.contains("(")
                && (value.endsWith("(") || text.startsWith(")", end));
        boolean folder = name.name().endsWith("pwd") && value.startsWith("/");
        boolean plausible = name.kind() != SecretName.Kind.LIKELY || looksSecret(value, tight || !quote.isEmpty());
        boolean secret = plausible
                && !value.isEmpty()
                && !code
                && !folder
                && !PLACEHOLDER.matcher(value).matches();
        return secret ? new Span(start, end(text, start, text.length(), quote, endings)) : null;
    }

    private static Predicate<String> startingAt(String text, int start) {
        return prefix -> text.startsWith(prefix, start);
    }

    /** What ends a value without quotes. In YAML and headers, where the name opens the line, only the line's end does. */
    private static String endings(SecretName name, boolean opensLine) {
        if (opensLine && name.kind() != SecretName.Kind.LIKELY) {
            return "\r\n";
        }
        return name.kind() == SecretName.Kind.HEADER ? "\r\n\"'\\" : name.inUrl() ? " \t\r\n\"'&#<" : " \t\r\n\"'";
    }

    /** Takes the value's quote, which is escaped where JSON holds JSON or a command, or none. */
    private static int end(String text, int start, int limit, String quote, String endings) {
        int end = start;
        if (!quote.isEmpty()) {
            while (end < limit && text.charAt(end) != '\n' && !text.startsWith(quote, end)) {
                end += quote.equals("\"") && text.charAt(end) == '\\' ? 2 : 1;
            }
            return Math.min(end, limit);
        }
        while (end < limit && endings.indexOf(text.charAt(end)) < 0) {
            end++;
        }
        while (end > start && " ,;)}\\".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        return end;
    }

    /** The column of a name that only blanks and the marks of lists, diffs and curl precede in its line; else -1. */
    private static int indentOf(String text, int nameStart) {
        int at = nameStart;
        while (at > 0 && " \t+-<>".indexOf(text.charAt(at - 1)) >= 0) {
            at--;
        }
        return at == 0 || text.charAt(at - 1) == '\n' ? nameStart - at : -1;
    }

    /** A YAML block: the lines after {@code from} that are indented further than their key. */
    private static @Nullable Span block(String text, int from, int indent) {
        String deeper = " ".repeat(indent + 1);
        int start = text.indexOf('\n', from) + 1;
        int end = start;
        while (start > 0 && text.startsWith(deeper, end)) {
            int newline = text.indexOf('\n', end);
            end = newline < 0 ? text.length() : newline + 1;
        }
        int first = start + deeper.length();
        return end <= first || text.startsWith(Secrets.MARK, first) ? null : new Span(first, end);
    }

    private static boolean looksSecret(String value, boolean assigned) {
        long digits = value.chars().filter(Character::isDigit).count();
        return value.indexOf(' ') < 0
                && (value.length() >= 16
                        || (digits < value.length() && value.length() >= 6 && (assigned || digits > 0)));
    }
}
