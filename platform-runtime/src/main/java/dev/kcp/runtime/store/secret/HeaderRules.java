package dev.kcp.runtime.store.secret;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the secrets in the Authorization and Cookie headers of HTTP, whose values hold blanks. */
final class HeaderRules {
    private static final Pattern SCHEME = Pattern.compile(
            "(?i)(?:basic|bearer|token|digest|negotiate|ntlm|api-?key|key|bot|ssws|oauth|splunk|sharedkey|geniekey) ++");
    private static final Pattern COOKIE = Pattern.compile("[\\w.%-]{1,80}+=(?![$%{<]|\\[masked|[\"'] ?[+.])[^\\s;]");

    private HeaderRules() {}

    static boolean holdsSecret(SecretName name, String value) {
        var scan = new Scan(value);
        return find(scan, name, new Candidate(0, "", "")) && !scan.hidden().isEmpty();
    }

    /** Deals with the value of an Authorization or Cookie header, and says whether it was one. */
    static boolean find(Scan scan, SecretName name, Candidate value) {
        if (name.endsWith("cookie") && scan.match(COOKIE, value.start()) != null) {
            int end = value.quoted() ? value.end(scan) : value.start();
            while (!value.quoted()
                    && end - value.start() < Scan.MAX_REACH
                    && !Lines.isEnd(scan, end)
                    && !closesHeader(scan, value.start(), end)) {
                end++;
            }
            scan.hide(value.start(), end);
            return true;
        }
        Matcher scheme =
                name.endsWith("authorization") || name.endsWith("auth") ? scan.match(SCHEME, value.start()) : null;
        if (scheme != null) {
            Candidate credentials = Candidate.read(scan, scheme.end());
            boolean last = !scan.has(credentials.after(), " ");
            scan.hideIfSecret(SecretName.IMPLIED, credentials, last ? Syntax.LINE : Syntax.CODE);
        }
        return scheme != null;
    }

    /** A cookie's own value may stand in quotes, so only a quote before a blank or a bracket ends the header. */
    private static boolean closesHeader(Scan scan, int start, int at) {
        int quote = scan.at(at) == '\\' ? at + 1 : at;
        return at > start && scan.isAnyOf(quote, "\"'") && scan.isAnyOf(quote + 1, " ,)]}\r\n");
    }
}
