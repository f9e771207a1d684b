package dev.kcp.runtime.store.secret;

import dev.kcp.runtime.store.secret.SecretName.Kind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a value that no known syntax ties to its name, as in {@code page.fill('#password', 'x')} or "use x as the
 * password". Only nearness speaks for it, so it must look clearly like a secret.
 */
final class ProximityRules {
    private static final int MAX_DISTANCE = 60;

    /** The value stands before the name: in a sentence, in a pair of fields, or as the first of two arguments. */
    private static final Pattern BEFORE = Pattern.compile(
            "(?:(?<![^\\s\"'`])([^\\s\"'`]{6,100}+)[\"'`]? (?:as|is|for) (?:the|your|my|a|its) (?:\\w+ )?"
                    + "|[Vv]alue[\\\\\"']*+ ?[:=(] ?[\\\\\"']++([^\\s\"'\\\\]{4,200}+)[\\\\\"']++,?" + Lines.GAP
                    + "[\\\\\"']*+(?:[Nn]ame|[Kk]ey|for\\w+)[\\\\\"']*+ ?[:=] ?[\\\\\"']++[\\w/]*+)\\z");

    /** A script answers a prompt on its next line. */
    private static final Pattern ANSWER = Pattern.compile(
            "[: \\\\\"']{1,5}+" + Lines.GAP + "(?:send(?: --)? |\\w+\\.sendline\\()\\\\?[\"']([^\\s\"'\\\\]{4,100}+)");

    private static final Pattern WORD_AND_NUMBER = Pattern.compile("[a-z]{4,}+\\d{2,}+");

    private ProximityRules() {}

    static void find(Scan scan, SecretName name, int start, int end) {
        if (name.kind() == Kind.POSSIBLE || !SecretName.isKeyword(name.words().getLast())) {
            return;
        }
        after(scan, name, end);
        boolean quoted = scan.isAnyOf(start - 1, "\"'/");
        String before = quoted || scan.at(start - 1) == ' ' ? scan.before(start, 160) : "";
        boolean worthReading = quoted
                ? before.contains("alue")
                : before.contains(" as ") || before.contains(" is ") || before.contains(" for ");
        Matcher earlier = worthReading && scan.isAnyOf(end, "\\\"'.,\r\n") ? BEFORE.matcher(before) : null;
        if (earlier != null && earlier.find()) {
            int group = earlier.start(1) >= 0 ? 1 : 2;
            int offset = start - before.length();
            Candidate value = Candidate.between(scan, offset + earlier.start(group), offset + earlier.end(group));
            if (group == 2
                    || WORD_AND_NUMBER.matcher(value.text()).matches()
                    || ValueClassifier.looksLikePassword(value.text())) {
                scan.hideIfSecret(name, value, group == 2 ? Syntax.LITERAL : Syntax.ARGUMENT);
            }
        }
        Matcher answer =
                scan.at(end) == ':' && scan.isAnyOf(scan.skip(end, ": \\"), "\"'") ? scan.match(ANSWER, end) : null;
        if (answer != null) {
            scan.hideIfSecret(name, Candidate.between(scan, answer.start(1), answer.end(1)), Syntax.LITERAL);
        }
    }

    /** Tries the words and strings after the name, up to the end of its line or of its field. */
    private static void after(Scan scan, SecretName name, int nameEnd) {
        boolean sentence = scan.isAnyOf(nameEnd, " '");
        for (int at = nameEnd + 1; at - nameEnd < MAX_DISTANCE && !Lines.isEnd(scan, at - 1); at++) {
            if (scan.hidden().get(at) || scan.has(at, Secrets.MARK) || startsField(scan, at)) {
                return;
            }
            boolean quoted = scan.isAnyOf(at - 1, "\"'`");
            if (!(quoted || (sentence && scan.at(at - 1) == ' ')) || !Identifiers.isAlphanumeric(scan.at(at))) {
                continue;
            }
            int end = at;
            boolean hasDigit = false;
            while (end - at < 200 && !scan.isAnyOf(end, " \t\r\n\"'`\\,;()<>")) {
                hasDigit |= Identifiers.isDigit(scan.at(end++));
            }
            end -= !quoted && scan.at(end - 1) == '.' ? 1 : 0;
            boolean whole = quoted ? scan.isAnyOf(end, "\"'`\\") : scan.isAnyOf(end, " .,\r\n\\");
            if (hasDigit && whole) {
                Candidate value = Candidate.between(scan, at, end);
                boolean argument = name.kind() == Kind.CERTAIN
                        && (quoted || scan.has(at - 3, "'s "))
                        && WORD_AND_NUMBER.matcher(value.text()).matches();
                boolean striking = ValueClassifier.looksLikePassword(value.text())
                        && (name.kind() == Kind.CERTAIN || value.text().length() >= 20);
                if ((argument || striking) && scan.hideIfSecret(name, value, Syntax.ARGUMENT)) {
                    return;
                }
            }
            at = Math.max(at, end - 1);
        }
    }

    /** Another name with its own value begins here, as in {@code "id": "x"} or {@code id="x"}. */
    private static boolean startsField(Scan scan, int at) {
        if (scan.at(at) == '=') {
            return Identifiers.isAlphanumeric(scan.at(at - 1));
        }
        return scan.at(at) == ':'
                && (scan.at(at - 1) == '"' || (scan.isAnyOf(at + 2, "\"'") && !scan.has(at - 4, "with")));
    }
}
