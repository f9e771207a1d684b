package dev.kcp.runtime.store.secret;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One rule for finding a secret.
 *
 * @param opening the literal prefix at which the rule is tried, of three ASCII characters or more
 */
record Rule(String opening, boolean ignoreCase, Finder finder) {
    /** Hides what it finds around an opening, which stands from {@code start} up to {@code end}. */
    interface Finder {
        void find(Scan scan, int start, int end);
    }

    static List<Rule> at(Finder finder, String... openings) {
        return Arrays.stream(openings)
                .map(text -> new Rule(text, false, finder))
                .toList();
    }

    /** The openings must be given in lower case. */
    static List<Rule> atAnyCase(Finder finder, String... openings) {
        return Arrays.stream(openings).map(text -> new Rule(text, true, finder)).toList();
    }

    /** Matches {@code regex} after the opening, and hides the group that matched unless it is a placeholder. */
    static Finder followedBy(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return (scan, _, end) -> {
            Matcher match = scan.match(pattern, end);
            for (int group = 1; match != null && group <= match.groupCount(); group++) {
                if (match.end(group) - match.start(group) > 1 && !Allowlist.isPlaceholder(match.group(group))) {
                    scan.hide(match.start(group), match.end(group));
                }
            }
        };
    }

    @SafeVarargs
    static List<Rule> all(List<Rule>... groups) {
        var rules = new ArrayList<Rule>();
        for (List<Rule> group : groups) {
            rules.addAll(group);
        }
        return rules;
    }
}
