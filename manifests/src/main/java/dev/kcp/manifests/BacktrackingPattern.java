package dev.kcp.manifests;

import java.util.concurrent.CancellationException;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A pattern of Java's own engine, as kcp-commands took them. A line on which it needs too many steps does not match. */
record BacktrackingPattern(Pattern pattern) implements Predicate<String> {
    private static final int MAX_STEPS = 100_000;

    @Override
    public boolean test(String line) {
        try {
            return pattern.matcher(new Metered(line)).find();
        } catch (CancellationException | StackOverflowError _) {
            return false;
        }
    }

    private static final class Metered implements CharSequence {
        private final String line;
        private int steps;

        Metered(String line) {
            this.line = line;
        }

        @Override
        public char charAt(int index) {
            if (++steps > MAX_STEPS) {
                throw new CancellationException();
            }
            return line.charAt(index);
        }

        @Override
        public int length() {
            return line.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return line.subSequence(start, end);
        }

        @Override
        public String toString() {
            return line;
        }
    }
}
