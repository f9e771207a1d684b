package dev.kcp.runtime.store.secret;

import dev.kcp.runtime.store.secret.SecretName.Kind;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the name around a keyword, and finds its value by what follows the name. */
final class KeywordRules {
    private static final int MAX_NAME = 100;

    /** A type stands between a name and its value, as in Go, C, Basic and SQL. */
    private static final Pattern DECLARED =
            Pattern.compile("(?:\\[\\d*]|\\[]byte| (?:As )?(?:[Ss]tring|TEXT|text|N?VARCHAR2?\\(\\d+\\))) *+(?=:?= )");

    private static final Pattern FALLBACK =
            Pattern.compile("\\)? *+(?:\\|\\||\\?\\?|\\?:|or|\\{|\\.unwrap_or\\(|\\.orElse\\() *+");
    private static final Pattern COMPARISON = Pattern.compile("[=!]==? *+");

    private KeywordRules() {}

    static List<Rule> rules() {
        return Rule.atAnyCase(KeywordRules::find, SecretName.STEMS.toArray(String[]::new));
    }

    private static void find(Scan scan, int stemStart, int stemEnd) {
        if (scan.hasReadNameAt(stemStart)) {
            return;
        }
        int end = stemStart + 1;
        while (end - stemStart < MAX_NAME && isNamePart(scan.at(end))) {
            end++;
        }
        scan.readNameTo(end);
        int start = stemStart;
        while (stemStart - start < MAX_NAME && isNamePart(scan.at(start - 1))) {
            start--;
        }
        start += scan.at(start - 1) == '\\' && scan.isAnyOf(start, "nrt") ? 1 : 0;
        if (end - start >= MAX_NAME || scan.isAnyOf(end - 1, ".-")) {
            return;
        }
        String text = scan.text().substring(start, end);
        boolean bare = text.equalsIgnoreCase("key") || text.equalsIgnoreCase("token");
        SecretName name = scan.name(bare ? withWordBefore(scan, start, text) : text);
        if (name != null) {
            findValue(scan, name, start, end);
            ProximityRules.find(scan, name, start, end);
        }
    }

    /** A label such as "API key" is one name in two words. */
    private static String withWordBefore(Scan scan, int start, String text) {
        int first = start - 1;
        while (scan.at(start - 1) == ' ' && start - first < 14 && Character.isLetter(scan.at(first - 1))) {
            first--;
        }
        String word = first < start - 1 ? scan.text().substring(first, start - 1) : "";
        return SecretName.grantsAccess(word) ? word + " " + text : text;
    }

    private static void findValue(Scan scan, SecretName name, int start, int end) {
        Matcher declared = scan.isAnyOf(end, "[ ") ? scan.match(DECLARED, end) : null;
        int closed = declared != null ? declared.end() : scan.skip(end, "\\\"'`]*");
        closed -= closed > end && scan.at(closed - 1) == '\\' ? 1 : 0;
        boolean quoted = closed > end && scan.isAnyOf(end, "\\\"'");
        int next = scan.skip(closed, " \t");
        char sign = scan.at(next);
        if (scan.at(start - 1) == '<'
                || (scan.at(start - 1) == ':'
                        && scan.isAnyOf(end, " >")
                        && scan.before(start, 12).matches("(?s).*<\\w+:"))
                || scan.has(end, "</")) {
            FieldRules.element(scan, name, start, end);
        }
        if (FieldRules.pair(scan, name, start, closed)) {
            return;
        }
        if (scan.has(next, "==") || scan.has(next, "!=")) {
            literalAfter(scan, name, COMPARISON, next);
        } else if (sign == '='
                || sign == ':'
                || scan.has(next, "?=")
                || scan.has(next, "<-")
                || scan.has(next, "||=")) {
            AssignmentRules.find(scan, name, start, next);
        } else if (sign == '(' && next == end) {
            CallRules.named(scan, name, next);
        } else if (sign == ',' && (quoted || scan.at(start - 1) == ':' || SecretName.isUpperCase(name.text()))) {
            CallRules.afterName(scan, name, start, next + 1);
        } else if (sign == '|' && !scan.has(next, "||")) {
            TableRules.cell(scan, name, next + 1);
        } else if (!literalAfter(scan, name, FALLBACK, next) && next > closed) {
            SentenceRules.find(scan, name, start, next);
        }
        if (name.kind() != Kind.POSSIBLE
                && (scan.isAnyOf(next, ",|)") || next > end + 1 || scan.at(end) == '\t' || Lines.isEnd(scan, next))) {
            TableRules.column(scan, name, start, end);
        }
    }

    private static boolean literalAfter(Scan scan, SecretName name, Pattern operator, int at) {
        Matcher match = scan.isAnyOf(at, "=!)|?o{") ? scan.match(operator, at) : null;
        if (match == null) {
            return false;
        }
        Candidate value = Candidate.read(scan, match.end());
        Syntax syntax = operator.equals(FALLBACK) ? Syntax.LITERAL : Syntax.ARGUMENT;
        return value.quoted() && scan.hideIfSecret(name, value, syntax);
    }

    private static boolean isNamePart(char c) {
        return Identifiers.isAlphanumeric(c) || c == '_' || c == '-' || c == '.';
    }
}
