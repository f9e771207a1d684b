package dev.kcp.plugins.webfetch.net;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import okhttp3.HttpUrl;

/** The rules of a {@code robots.txt} that apply to kcp, by RFC 9309: the longest match decides, and Allow wins a tie. */
public final class Robots {
    private static final int MOST_CHARS = 512 * 1024;

    private record Rule(String path, boolean allows) {
        boolean matches(String target) {
            return Wildcard.matches(path.endsWith("$") ? path.substring(0, path.length() - 1) : path + "*", target);
        }
    }

    private final List<Rule> rules;

    /** Reads the groups that name kcp or, if there is none, those for everyone. */
    public Robots(String text) {
        var own = new ArrayList<Rule>();
        var general = new ArrayList<Rule>();
        Set<String> agents = new HashSet<>();
        boolean named = false;
        boolean inRules = false;
        for (String line :
                text.substring(0, Math.min(text.length(), MOST_CHARS)).lines().toList()) {
            String[] parts = line.replaceFirst("#.*", "").split(":", 2);
            String key = parts[0].strip().toLowerCase(Locale.ROOT);
            String value = parts.length == 2 ? parts[1].strip() : "";
            if (key.equals("user-agent")) {
                if (inRules) {
                    agents.clear();
                }
                inRules = false;
                agents.add(value.toLowerCase(Locale.ROOT).replaceFirst("/.*", ""));
                named |= agents.contains(Transport.AGENT);
            } else if (key.equals("allow") || key.equals("disallow")) {
                inRules = true;
                if (!value.isEmpty() && (agents.contains(Transport.AGENT) || agents.contains("*"))) {
                    (agents.contains(Transport.AGENT) ? own : general)
                            .add(new Rule(encoded(value), key.equals("allow")));
                }
            }
        }
        rules = named ? own : general;
    }

    public boolean allow(HttpUrl url) {
        String target = target(url);
        return rules.stream()
                .filter(rule -> rule.matches(target))
                .max(Comparator.comparingInt((Rule rule) -> rule.path().length())
                        .thenComparing(Rule::allows))
                .map(Rule::allows)
                .orElse(true);
    }

    private static String encoded(String path) {
        return path.startsWith("/") ? target(HttpUrl.get("http://host" + path)) : path;
    }

    private static String target(HttpUrl url) {
        return url.encodedPath() + (url.encodedQuery() == null ? "" : "?" + url.encodedQuery());
    }
}
