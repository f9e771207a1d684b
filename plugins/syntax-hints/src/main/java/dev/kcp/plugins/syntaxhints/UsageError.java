package dev.kcp.plugins.syntaxhints;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.manifests.Command;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program's refusal of a flag or subcommand. It counts only if the message names a word that the line gave to that
 * program, so a compiler's complaint inside a build is not laid at the build tool's door.
 *
 * @param word as it was typed, without a value
 * @param offered the words that the output itself lists or suggests
 */
record UsageError(Command command, String word, List<String> offered) {
    private static final String KIND =
            "(?:sub-?command|command|option|flag|switch|arg|argument|choice|operation|parameter|predicate|primary|action|task|verb)s?";
    private static final Pattern COMPLAINT = Pattern.compile(
            "(?i)\\b(?:(?:unknown|unrecogni[sz]ed|invalid|illegal|unexpected|unsupported|unmatched|ambiguous|bad|no such) (?:[a-z-]{1,16} ){0,2}"
                    + KIND + "|is not an? (?:\\S{1,30} ){1,2}" + KIND + "|" + KIND
                    + " (?:\\S{1,80} )?(?:is unknown|is ambiguous|is not defined|not found|not recogni[sz]ed|does not exist|provided but not defined|which wasn't expected)"
                    + "|unknown lifecycle phase|has no command named)\\b");

    /** Each complaint holds one of these, which are quicker to look for. */
    private static final List<String> SIGNS = List.of(
            "nknown",
            "nrecogni",
            "nvalid",
            "llegal",
            "nexpected",
            "nsupported",
            "nmatched",
            "mbiguous",
            "ad option",
            "ad flag",
            "o such",
            " not ",
            "wasn't",
            "has no");

    /** A failing test quotes the complaints of the code that it tests. */
    private static final Pattern TEST_REPORT =
            Pattern.compile("^(?:E  |FAILED |(?:\\[\\w+])?\\s*+[\\w./-]+\\.\\w+:\\d)|Assertion");

    private static final Pattern TOKEN = Pattern.compile("[\\w-][\\w:.-]*+");
    private static final Pattern LETTER =
            Pattern.compile("(?:-- |switch |flag: )['`‘\"]?(\\w)\\b|(?<![\\w-])-(\\w)(?![\\w-])");
    private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--?[A-Za-z][\\w-]*+");
    private static final Pattern SUGGESTION = Pattern.compile(
            "(?is)(?:did you mean(?: this| one of these)?|most similar commands? (?:is|are)|similar (?:name|subcommand) exists|choose from|maybe you meant|candidates are|commands(?: are)?:)(.{0,600}?)(?:\\)|\\n\\s*\\n|\\z)");

    boolean isFlag() {
        return word.startsWith("-");
    }

    static Stream<String> flagsIn(String text) {
        return FLAG.matcher(text).results().map(MatchResult::group);
    }

    static Optional<UsageError> in(ShellRun run) {
        if (!run.mayHaveFailed()) {
            return Optional.empty();
        }
        String output = run.ends();
        if (SIGNS.stream().noneMatch(output::contains)) {
            return Optional.empty();
        }
        // Of two that were given the same word, the one whose usage was printed refused it.
        List<Command> commands = run.commands().stream()
                .sorted(Comparator.comparing(command -> command.subcommand()
                        .filter(word -> output.contains(command.program() + " " + word))
                        .isEmpty()))
                .toList();
        return output.lines()
                .filter(line -> line.length() < 1_000
                        && SIGNS.stream().anyMatch(line::contains)
                        && COMPLAINT.matcher(line).find()
                        && !TEST_REPORT.matcher(line).find())
                .limit(5)
                .flatMap(line -> commands.stream()
                        .filter(command -> run.mayBeComplaint(command, line))
                        .flatMap(command -> BlamedCommand.of(line, command, commands).stream())
                        .flatMap(blamed -> culprit(blamed, line)
                                .map(word -> new UsageError(blamed.command(), word, offered(word, output)))
                                .stream()))
                .findFirst();
    }

    private static Optional<String> culprit(BlamedCommand blamed, String line) {
        Command command = blamed.command();
        // What follows may name the valid words, and the line may hold some of those too.
        String complaint = line.split("(?i)choose from|did you mean|\\. see |\\. try |; see | for \"", 2)[0];
        Set<String> named = TOKEN.matcher(complaint)
                .results()
                .map(token -> token.group().replaceFirst("[:.]+$", ""))
                .collect(Collectors.toSet());
        List<String> flags = command.arguments().stream()
                .filter(word -> word.matches("--?\\w.*"))
                .map(word -> word.split("=", 2)[0])
                .toList();
        // "invalid argument 'x' for --color" refuses a value, of a flag that is right.
        if (complaint.matches(
                "(?i).*(?:argument --?\\w.*invalid|invalid (?:argument|value) \\S+ for |argument to -).*")) {
            return Optional.empty();
        }
        if (complaint.matches("(?i).*(?:option|flag|switch|arg|parameter|predicate|primary).*")) {
            Optional<String> flag = flags.stream()
                    .filter(named::contains)
                    .findFirst()
                    .or(() -> flags.stream()
                            .filter(word -> word.length() > 3 && !word.matches("-+(?:option|flag|error|argument)s?"))
                            .filter(word -> named.contains(word.substring(1)) || named.contains(word.substring(2)))
                            .findFirst())
                    .or(() -> LETTER.matcher(complaint)
                            .results()
                            .map(letter -> requireNonNullElse(letter.group(1), letter.group(2)))
                            .filter(letter -> !blamed.doubtful()
                                    && flags.stream().anyMatch(word -> !word.startsWith("--") && word.contains(letter)))
                            .map(letter -> "-" + letter)
                            .findFirst());
            if (flag.isEmpty() && !blamed.doubtful() && flags.size() == 1 && complaint.matches("(?i)[\\w: ]+ option")) {
                return Optional.of(flags.getFirst());
            }
            if (flag.isPresent() || !complaint.matches("(?i).*(?:command|choice|unmatched|unknown argument).*")) {
                return flag;
            }
        }
        // The shell's "command not found" is about the program, and not about a word that it was given.
        return complaint.contains(": command not found") || complaint.contains("command not found: ")
                ? Optional.empty()
                : command.arguments().stream()
                        .filter(word -> !word.startsWith("-") && named.contains(word))
                        .limit(3)
                        .reduce((first, second) ->
                                complaint.matches(".*['\"`‘]" + Pattern.quote(first) + "['\"`’].*") ? first : second)
                        .or(() -> flags.stream().filter(named::contains).findFirst());
    }

    private static List<String> offered(String word, String output) {
        if (word.startsWith("-")) {
            return flagsIn(output).filter(flag -> !flag.equals(word)).distinct().toList();
        }
        return Stream.concat(
                        SUGGESTION
                                .matcher(output)
                                .results()
                                .flatMap(list -> TOKEN.matcher(list.group(1).replaceAll("(?m)(?<=\\S) {2,}.*$", ""))
                                        .results())
                                .map(MatchResult::group),
                        HelpText.subcommands(output.lines().toList()).stream())
                .distinct()
                .toList();
    }
}
