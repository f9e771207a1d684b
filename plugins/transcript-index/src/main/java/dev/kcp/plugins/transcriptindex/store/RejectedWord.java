package dev.kcp.plugins.transcriptindex.store;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A word of a command line that the shell or a program refused, such as a missing program or an unknown option. What
 * mends that is another line, and no change to the project.
 */
public record RejectedWord(String word) {
    private static final Pattern COMPLAINT = Pattern.compile(
            "(?m)^(?:(?:\\S*/)?(?:zsh|bash|sh|dash|\\(eval\\)):(?: ?(?:line )?\\d++:)? (?:(?:command not found|no matches found): (\\S++)|(\\S+?):? (?:command )?not found)"
                    + "|(?:\\w[\\w .-]{0,40}: ){0,2}(?i:unknown|unrecognized|invalid|no such) (?:flag|option|argument)s?:? ['`\"]?(-[\\w-]++)\\S*+)$");
    /** How much of the shorter command two must share for one to be the other's retry. */
    private static final double MIN_SHARED = 0.6;

    private static final Pattern BETWEEN_COMMANDS = Pattern.compile("[;|\\n]|&&");

    private static final Pattern SHELL_WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|[^\\s;|&])++");

    private static final String DROPPED = "without `";

    /** The first complaint in the output that is about a word of this very line, and is not quoted from some log. */
    public static Optional<RejectedWord> in(String line, String output) {
        if (!output.contains("found")
                && !output.contains(" option")
                && !output.contains(" flag")
                && !output.contains(" argument")) {
            return Optional.empty();
        }
        return COMPLAINT
                .matcher(output)
                .results()
                .flatMap(found -> {
                    String named = requireNonNullElse(
                            found.group(1), requireNonNullElse(found.group(2), requireNonNullElse(found.group(3), "")));
                    // zsh takes a word that begins with = for the name of a program, and names it without that sign.
                    return words(line).stream()
                            .filter(word -> word.equals(named) || word.equals("=" + named))
                            .map(RejectedWord::new);
                })
                .findFirst();
    }

    /** Its signature, whatever else the line printed. */
    public long signature() {
        return StoredText.hash("rejected " + word);
    }

    /** The word of a line that has this signature. */
    static Optional<RejectedWord> withSignature(long signature, String line) {
        return words(line).stream()
                .map(RejectedWord::new)
                .filter(found -> found.signature() == signature)
                .findFirst();
    }

    /**
     * How a later line differs, if it has the word's simple command again without the word: "with `a` for `b`", or "without
     * `b`". A command that only looks around is no retry of one that does work.
     */
    Optional<String> mendedBy(String failed, String retry) {
        List<String> commands = simpleCommands(failed);
        return commands.stream()
                .filter(command ->
                        words(command).contains(word) && !words(retry).contains(word))
                .findFirst()
                .flatMap(rejected -> simpleCommands(retry).stream()
                        .filter(again -> !commands.contains(again) && isRetry(words(rejected), words(again)))
                        .filter(again -> !new ShellRun(again).isReadOnly() || new ShellRun(rejected).isReadOnly())
                        .map(again -> change(words(rejected), words(again), retry))
                        .min(Comparator.comparing(RejectedWord::isDropped)));
    }

    private boolean isRetry(List<String> before, List<String> after) {
        long shared = after.stream()
                .distinct()
                .filter(own -> before.contains(own) || resembles(own))
                .count();
        return shared
                >= Math.max(
                        1,
                        MIN_SHARED
                                * Math.min(
                                        Set.copyOf(before).size(),
                                        Set.copyOf(after).size()));
    }

    /** The word in quotes or with a version, such as {@code python3}, or other punctuation in place of punctuation. */
    private boolean resembles(String other) {
        return unquoted(other).matches(Pattern.quote(word) + "[\\d.]*") || (word + other).matches("\\p{Punct}+");
    }

    private String change(List<String> before, List<String> after, String retry) {
        int at = before.indexOf(word);
        Stream<String> quoted = after.stream().filter(own -> unquoted(own).equals(word));
        Stream<String> inItsPlace = IntStream.range(0, after.size())
                .filter(own -> !before.contains(after.get(own))
                        && wordAt(after, own - 1).equals(wordAt(before, at - 1))
                        && wordAt(after, own + 1).equals(wordAt(before, at + 1)))
                .mapToObj(after::get);
        return Stream.concat(quoted, inItsPlace)
                .map(own -> "with `" + withItsQuotation(own, retry) + "` for `" + word + "`")
                .findFirst()
                .orElse(DROPPED + word + "`");
    }

    /** A word that opens or closes a quotation is of no use without the rest of it. */
    private static String withItsQuotation(String word, String line) {
        return SHELL_WORD
                .matcher(line)
                .results()
                .map(MatchResult::group)
                .filter(whole -> whole.startsWith(word + " ") || whole.endsWith(" " + word))
                .findFirst()
                .orElse(word);
    }

    /** Whether a change that {@link #mendedBy} gave names nothing to use in place of the word. */
    public static boolean isDropped(String change) {
        return change.startsWith(DROPPED);
    }

    private static List<String> simpleCommands(String line) {
        return BETWEEN_COMMANDS.splitAsStream(line).map(String::strip).toList();
    }

    private static String wordAt(List<String> words, int at) {
        return at < 0 || at >= words.size() ? "" : words.get(at);
    }

    private static String unquoted(String word) {
        return word.replaceAll("['\"\\\\]", "");
    }

    /** The words as typed, with their quotes. */
    private static List<String> words(String line) {
        return Stream.of(line.split("(?:[\\s;|]|&&)++", -1))
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
