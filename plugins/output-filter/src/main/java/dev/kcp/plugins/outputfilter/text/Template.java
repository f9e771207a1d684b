package dev.kcp.plugins.outputfilter.text;

/** Divides a line into its wording and its words with digits, such as counters, times and ids. */
public final class Template {
    private static final int[] NO_NUMBERS = {};
    private static final int MAX_NAME_LENGTH = 40;

    private Template() {}

    /** A hash that lines share if they differ only in words with digits, in punctuation, and in names quoted within a sentence. */
    public static int wording(String line) {
        return wording(line, NO_NUMBERS);
    }

    /** Hashes the wording, and fills {@code numbers} with hashes of the first few words with digits. */
    public static int wording(String line, int[] numbers) {
        int found = 0;
        int wording = 0;
        int word = 0;
        boolean digits = false;
        for (int at = 0, length = line.length(); at <= length; at++) {
            char c = at < length ? line.charAt(at) : ' ';
            if (LineClassifier.isLetter(c) || (c >= 128 && Character.isLetter(c))) {
                word = 31 * word + c;
            } else if (c >= '0' && c <= '9') {
                word = 31 * word + c;
                digits = true;
            } else if (word != 0) {
                wording = 31 * wording + (digits ? 1 : word);
                if (digits && found < numbers.length) {
                    numbers[found++] = word;
                }
                word = 0;
                digits = false;
            } else if (c == '"' || c == '`') {
                at = endOfName(line, at);
            }
        }
        return wording;
    }

    /** A hash of all before the second word without digits. Lines that share it are often steps of one kind. */
    public static int opening(String line) {
        int hash = 0;
        int at = 0;
        while (at < line.length() && !LineClassifier.isLetter(line.charAt(at))) {
            char c = line.charAt(at++);
            hash = c <= ' ' || (c >= '0' && c <= '9') ? hash : 31 * hash + c;
        }
        while (at < line.length() && LineClassifier.isLetter(line.charAt(at))) {
            hash = 31 * hash + line.charAt(at++);
        }
        return hash;
    }

    /** Where a quoted name ends. A key or a value, as in JSON, is part of the wording. */
    private static int endOfName(String line, int quote) {
        int end = line.indexOf(line.charAt(quote), quote + 1, Math.min(line.length(), quote + MAX_NAME_LENGTH));
        boolean field = line.startsWith(":", end + 1)
                || line.startsWith(":", quote - 1)
                || line.startsWith(": ", quote - 2)
                || line.startsWith("=", quote - 1);
        return end < 0 || field ? quote : end;
    }
}
