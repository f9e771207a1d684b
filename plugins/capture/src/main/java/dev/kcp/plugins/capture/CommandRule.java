package dev.kcp.plugins.capture;

/** Matches a command against a shell rule such as {@code git push:*}: a star is any text, and a final {@code :*} or {@code  *} is any further words. */
final class CommandRule {
    private CommandRule() {}

    static boolean covers(String specifier, String command) {
        String rule = specifier.strip().replaceAll("\\s+", " ");
        if (rule.endsWith(":*") || rule.endsWith(" *")) {
            String start = rule.substring(0, rule.length() - 2).strip();
            // A prefix that ends in a sign, as in "npm run deploy:*", goes on in the same word.
            return matches(start, command)
                    || matches(start + " *", command)
                    || matches(rule, command)
                    || (!start.isEmpty()
                            && !Character.isLetterOrDigit(start.charAt(start.length() - 1))
                            && matches(start + "*", command));
        }
        return rule.isEmpty() || matches(rule, command);
    }

    private static boolean matches(String pattern, String command) {
        String[] parts = pattern.split("\\*", -1);
        if (parts.length == 1) {
            return pattern.equals(command);
        }
        int at = command.startsWith(parts[0]) ? parts[0].length() : -1;
        for (int n = 1; n < parts.length - 1 && at >= 0; n++) {
            int found = command.indexOf(parts[n], at);
            at = found < 0 ? -1 : found + parts[n].length();
        }
        String last = parts[parts.length - 1];
        return at >= 0 && command.length() - last.length() >= at && command.endsWith(last);
    }
}
