package dev.kcp.plugins.contextfold;

import java.util.Set;

/**
 * Finds the words that a model could not guess: identifiers of several parts, file names, flags and hashes. It is a plain
 * scan, since a fold reads the whole context, perhaps in a process that has just started.
 */
final class Names {
    private static final int MIN_LENGTH = 6;

    /** Anything longer is encoded data. */
    private static final int MAX_LENGTH = 80;

    private static final int MAX_EXTENSION = 4;

    /** Takes each name with the place after its end. */
    @FunctionalInterface
    interface Visitor {
        void visit(String name, int end);
    }

    private Names() {}

    static void scan(String text, Visitor visitor) {
        int length = text.length();
        for (int at = 0; at < length; at++) {
            if (!isPart(text.charAt(at)) || text.charAt(at) == '-') {
                continue;
            }
            int start = at;
            boolean hasLetter = false;
            boolean isCompound = false;
            boolean afterLower = false;
            for (; at < length && isPart(text.charAt(at)); at++) {
                char sign = text.charAt(at);
                boolean isLower = sign >= 'a';
                boolean isUpper = sign >= 'A' && sign <= 'Z';
                hasLetter |= isLower || isUpper;
                isCompound |= isUpper ? afterLower : !isLower;
                afterLower = isLower;
            }
            if (hasLetter && isCompound && at - start >= MIN_LENGTH && at - start <= MAX_LENGTH) {
                visitor.visit(text.substring(start, at), at);
            }
        }
    }

    static void addAll(String text, Set<String> names) {
        scan(text, (name, _) -> names.add(name));
    }

    /** What follows a name that is a file's, such as {@code .go}; otherwise nothing. */
    static String extensionAt(String text, int at) {
        int end = at + 1;
        while (end < text.length() && isPart(text.charAt(end))) {
            end++;
        }
        boolean isExtension = text.startsWith(".", at)
                && end - at - 1 <= MAX_EXTENSION
                && end > at + 1
                && !text.startsWith("(", end)
                && text.substring(at + 1, end).chars().allMatch(Character::isLowerCase);
        return isExtension ? text.substring(at, end) : "";
    }

    private static boolean isPart(char sign) {
        return (sign >= 'a' && sign <= 'z')
                || (sign >= 'A' && sign <= 'Z')
                || (sign >= '0' && sign <= '9')
                || sign == '_'
                || sign == '-';
    }
}
