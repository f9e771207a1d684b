package dev.kcp.plugins.claudecode.permission;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The command of a {@code Bash} rule, such as {@code git push:*}. A star is any text, and a final {@code :*} or {@code  *} is any
 * further words. Quotes and backslashes count for nothing, in the rule or in the command.
 */
final class CommandRule {
    private static final Pattern QUOTING = Pattern.compile("[\"'\\\\]");
    private static final Pattern SPACE = Pattern.compile("\\s+");

    private final List<String> patterns;

    CommandRule(String specifier) {
        String rule = plain(specifier);
        if (rule.endsWith(":*") || rule.endsWith(" *")) {
            String start = rule.substring(0, rule.length() - 2).strip();
            // A prefix that ends in a sign, as in "rm -rf /:*", goes on in the same word.
            boolean goesOn = start.isEmpty() || !Character.isLetterOrDigit(start.charAt(start.length() - 1));
            patterns = List.of(rule, start, start + (goesOn ? "*" : " *"));
        } else {
            patterns = List.of(specifier.isEmpty() ? "*" : rule);
        }
    }

    /** A command in the form that {@link #covers} takes. */
    static String plain(String command) {
        return SPACE.matcher(QUOTING.matcher(command).replaceAll(""))
                .replaceAll(" ")
                .strip();
    }

    boolean covers(String plainCommand) {
        return patterns.stream().anyMatch(pattern -> Wildcard.matches(pattern, plainCommand));
    }
}
