package dev.kcp.manifests;

import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the word that a mistyped one was meant to be. */
public final class Nearest {
    private static final int MAX_LENGTH = 60;

    private Nearest() {}

    /** The most similar of the known words, if any is similar. Of equally good ones, the first. */
    public static Optional<String> to(String word, Collection<String> known) {
        String typed = bare(word);
        String best = null;
        double min = Double.MAX_VALUE;
        for (String candidate : known) {
            double cost = candidate.equals(word) ? Double.MAX_VALUE : cost(typed, bare(candidate));
            if (cost < min) {
                min = cost;
                best = candidate;
            }
        }
        return Optional.ofNullable(best);
    }

    private static double cost(String typed, String candidate) {
        int shorter = Math.min(typed.length(), candidate.length());
        int longer = Math.max(typed.length(), candidate.length());
        if (shorter < 2 || longer > MAX_LENGTH) {
            return Double.MAX_VALUE;
        }
        int edits = edits(typed, candidate);
        if (edits <= (shorter < 3 ? 0 : longer < 7 ? 1 : longer < 12 ? 2 : 3)) {
            // The same letters in another order are the likelier typo: "tset" is "test" sooner than "set".
            return edits > 0 && Arrays.equals(letters(typed), letters(candidate)) ? edits - 0.5 : edits;
        }
        // A guessed name is often a part of the real one, as --batch is of --batch-mode.
        return shorter >= 4 && (candidate.startsWith(typed) || typed.startsWith(candidate) || candidate.endsWith(typed))
                ? 3 + edits / (double) MAX_LENGTH
                : Double.MAX_VALUE;
    }

    /** The restricted Damerau-Levenshtein distance: insertions, deletions, changes and swaps of neighbours. */
    private static int edits(String from, String to) {
        var table = new int[from.length() + 1][to.length() + 1];
        for (int row = 0; row <= from.length(); row++) {
            for (int column = 0; column <= to.length(); column++) {
                if (row == 0 || column == 0) {
                    table[row][column] = row + column;
                    continue;
                }
                int min = Math.min(
                        table[row - 1][column - 1] + (from.charAt(row - 1) == to.charAt(column - 1) ? 0 : 1),
                        1 + Math.min(table[row - 1][column], table[row][column - 1]));
                boolean swapped = row > 1
                        && column > 1
                        && from.charAt(row - 1) == to.charAt(column - 2)
                        && from.charAt(row - 2) == to.charAt(column - 1);
                table[row][column] = swapped ? Math.min(min, table[row - 2][column - 2] + 1) : min;
            }
        }
        return table[from.length()][to.length()];
    }

    private static int[] letters(String word) {
        return word.chars().sorted().toArray();
    }

    private static String bare(String word) {
        return word.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }
}
