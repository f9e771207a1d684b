package dev.kcp.plugins.claudecode.permission;

/** Patterns in which {@code *} stands for any text. A repository may supply them, so matching never backtracks. */
final class Wildcard {
    private Wildcard() {}

    static boolean matches(String pattern, String text) {
        String[] parts = pattern.split("\\*", -1);
        if (parts.length == 1 || !text.startsWith(parts[0])) {
            return pattern.equals(text);
        }
        int from = parts[0].length();
        for (int n = 1; n < parts.length - 1; n++) {
            int found = text.indexOf(parts[n], from);
            if (found < 0) {
                return false;
            }
            from = found + parts[n].length();
        }
        return text.substring(from).endsWith(parts[parts.length - 1]);
    }

    /** Takes a shell's glob for one name. A {@code ?} or a set counts as a star, so it may match more than the shell's would. */
    static boolean mayMatchGlob(String glob, String name) {
        return matches(glob.replaceAll("\\?|\\[[^/]*]", "*"), name);
    }
}
