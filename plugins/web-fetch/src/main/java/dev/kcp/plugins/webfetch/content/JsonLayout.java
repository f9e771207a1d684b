package dev.kcp.plugins.webfetch.content;

/** Breaks JSON that came on one line, so that it can be read in parts. Only white space is added. */
final class JsonLayout {
    private static final int MAX_UNBROKEN_CHARS = 200;

    /** Deeper values stay on one line, so the text grows by a bounded factor. */
    private static final int MAX_DEPTH = 4;

    private JsonLayout() {}

    static String of(String json) {
        if (json.length() <= MAX_UNBROKEN_CHARS || json.strip().contains("\n")) {
            return json;
        }
        var out = new StringBuilder();
        int depth = 0;
        boolean quoted = false;
        boolean escaped = false;
        for (int i = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            if (quoted) {
                quoted = escaped || c != '"';
                escaped = !escaped && c == '\\';
                out.append(c);
                continue;
            }
            quoted = c == '"';
            switch (c) {
                case '{', '[' -> {
                    depth++;
                    out.append(c).append(lineBreak(depth, depth));
                }
                case '}', ']' -> {
                    out.append(lineBreak(depth, depth - 1)).append(c);
                    depth--;
                }
                case ',' -> out.append(c).append(lineBreak(depth, depth));
                default -> out.append(c);
            }
        }
        return out.toString();
    }

    private static String lineBreak(int depth, int indent) {
        return depth < 1 || depth > MAX_DEPTH ? "" : "\n" + " ".repeat(indent);
    }
}
