package dev.kcp.plugins.webfetch.net;

/** Patterns in which {@code *} stands for any text. They come from strangers, so matching never backtracks. */
final class Wildcard {
    private Wildcard() {}

    static boolean matches(String pattern, String text) {
        String[] parts = pattern.split("\\*", -1);
        if (parts.length == 1 || !text.startsWith(parts[0])) {
            return pattern.equals(text);
        }
        int from = parts[0].length();
        for (int i = 1; i < parts.length - 1; i++) {
            int found = text.indexOf(parts[i], from);
            if (found < 0) {
                return false;
            }
            from = found + parts[i].length();
        }
        return text.substring(from).endsWith(parts[parts.length - 1]);
    }
}
