package dev.kcp.plugins.syntaxhints;

import dev.kcp.manifests.Manifest;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The flags that a command was just given. The agent knows these, so its block leaves them out. */
record UsedFlags(Set<String> names) {
    static final UsedFlags NONE = new UsedFlags(Set.of());

    private static final Pattern WORD_AFTER_ONE_DASH = Pattern.compile("-\\w{2,}.*");
    private static final Pattern LETTERS = Pattern.compile("-([A-Za-z]+)\\d*");

    /** Spellings of one flag, as in {@code -d, --depot=NAME}. */
    private static final Pattern BETWEEN_SPELLINGS = Pattern.compile("\\s*[,/|]\\s*(?=-)");

    static UsedFlags in(List<String> arguments, Manifest.Syntax syntax) {
        // Where a flag may be a word after one dash, as -ntp is, letters cannot be bundled as in -xzf.
        boolean bundles = syntax.knownFlags().stream().noneMatch(WORD_AFTER_ONE_DASH.asMatchPredicate());
        var names = new HashSet<String>();
        arguments.stream()
                .takeWhile(word -> !word.equals("--"))
                .filter(word -> word.startsWith("-"))
                .forEach(word -> {
                    UsageError.flagsIn(word).limit(1).forEach(names::add);
                    var letters = LETTERS.matcher(word);
                    if (bundles && letters.matches()) {
                        letters.group(1).chars().forEach(letter -> names.add("-" + (char) letter));
                    }
                });
        return new UsedFlags(names);
    }

    boolean cover(Manifest.Flag flag) {
        return !names.isEmpty()
                && Stream.of(BETWEEN_SPELLINGS.split(flag.flag(), -1)).anyMatch(this::coverAllIn);
    }

    boolean cover(Manifest.Invocation call) {
        return !names.isEmpty() && coverAllIn(call.invocation());
    }

    private boolean coverAllIn(String text) {
        List<String> flags = UsageError.flagsIn(text).toList();
        return !flags.isEmpty() && names.containsAll(flags);
    }
}
