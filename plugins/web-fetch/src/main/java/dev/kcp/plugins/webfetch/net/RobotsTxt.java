package dev.kcp.plugins.webfetch.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** The rules of a {@code robots.txt} that apply to kcp, by RFC 9309: the longest match decides, and Allow wins a tie. */
public final class RobotsTxt {
    private static final int MAX_CHARS = 512 * 1024;
    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})?");

    /** These mean something else when they are escaped, in a URL or in a rule. */
    private static final String DELIMITERS = "/?&=*$%";

    private record Rule(String path, boolean allows) {
        boolean matches(String target) {
            return Wildcard.matches(path.endsWith("$") ? path.substring(0, path.length() - 1) : path + "*", target);
        }
    }

    private final List<Rule> rules;

    /** Reads the groups that name kcp or, if there is none, those for everyone. */
    public RobotsTxt(String text) {
        var own = new ArrayList<Rule>();
        var general = new ArrayList<Rule>();
        Set<String> agents = new HashSet<>();
        boolean named = false;
        boolean inRules = false;
        for (String line :
                text.substring(0, Math.min(text.length(), MAX_CHARS)).lines().toList()) {
            String[] parts = line.replaceFirst("#.*", "").split(":", 2);
            String key = parts[0].strip().toLowerCase(Locale.ROOT);
            String value = parts.length == 2 ? parts[1].strip() : "";
            if (key.equals("user-agent")) {
                if (inRules) {
                    agents.clear();
                }
                inRules = false;
                agents.add(value.toLowerCase(Locale.ROOT).replaceFirst("/.*", ""));
                named |= agents.contains(Transport.USER_AGENT);
            } else if (key.equals("allow") || key.equals("disallow")) {
                inRules = true;
                if (!value.isEmpty() && (agents.contains(Transport.USER_AGENT) || agents.contains("*"))) {
                    (agents.contains(Transport.USER_AGENT) ? own : general)
                            .add(new Rule(pattern(value), key.equals("allow")));
                }
            }
        }
        rules = named ? own : general;
    }

    public boolean allow(HttpUrl url) {
        String target = normalize(url.encodedPath() + (url.encodedQuery() == null ? "" : "?" + url.encodedQuery()))
                .replace("*", "%2A")
                .replace("$", "%24");
        String plainQuery = withPlainQuery(target);
        return rules.stream()
                .filter(rule -> rule.matches(target) || rule.matches(plainQuery))
                .max(Comparator.comparingInt((Rule rule) -> rule.path().length())
                        .thenComparing(Rule::allows))
                .map(Rule::allows)
                .orElse(true);
    }

    /** A dollar sign ends a rule only as its last character. */
    private static String pattern(String rule) {
        return withPlainQuery(normalize(rule)).replaceAll("\\$(?!\\z)", "%24");
    }

    /** Gives each octet one spelling: a character of its own, or an escape in capitals for an escaped delimiter. */
    private static String normalize(String path) {
        return ESCAPE.matcher(new String(path.getBytes(UTF_8), ISO_8859_1)).replaceAll(escape -> {
            int octet = escape.group(1) == null ? '%' : Integer.parseInt(escape.group(1), 16);
            return Matcher.quoteReplacement(
                    DELIMITERS.indexOf(octet) < 0 ? Character.toString(octet) : "%%%02X".formatted(octet));
        });
    }

    /** A slash divides nothing in a query, so its escape means the same there. */
    private static String withPlainQuery(String path) {
        int query = path.indexOf('?');
        return query < 0
                ? path
                : path.substring(0, query) + path.substring(query).replace("%2F", "/");
    }
}
