package dev.kcp.runtime.store.path;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One command of a shell line, read just well enough to tell which of its words may be paths.
 *
 * @param words without their quotes, and without the targets of redirections
 * @param inputs the files that {@code <} names
 * @param outputs those that {@code >} names
 * @param piped whether it reads the output of the command before it
 */
public record SimpleCommand(List<String> words, List<String> inputs, List<String> outputs, boolean piped) {
    private static final Pattern WORD =
            Pattern.compile("(?:'[^']*+'|\"(?:\\\\.|[^\"\\\\])*+\"|\\\\.|[^\\s'\"\\\\;&|<>()`])++", Pattern.DOTALL);
    private static final Pattern QUOTING =
            Pattern.compile("'([^']*+)'|\"((?:\\\\.|[^\"\\\\])*+)\"|\\\\(.)", Pattern.DOTALL);
    private static final Pattern NEXT_COMMAND = Pattern.compile("[;&|()`\\n]");

    /** Words that stand before the program: keywords, wrappers and their options, and assignments. */
    private static final Pattern PREFIX = Pattern.compile(
            "do|then|else|elif|if|while|until|!|\\{}?|time|sudo|env|nohup|nice|timeout|command|exec|export|xargs|-.*|\\d+[smh]?|\\w+=.*",
            Pattern.DOTALL);

    /** Programs that print the files which they are given. */
    private static final Set<String> READERS = words("""
            cat tac bat nl head tail less more sed awk gawk cut sort uniq tr paste column fold rev grep egrep fgrep rg ag jq yq \
            diff cmp comm strings xxd od hexdump base64 zcat zgrep dd iconv pdftotext""");

    /** Programs whose first operand is a pattern or a script, unless an option gives that. */
    private static final Set<String> TAKE_A_PATTERN = words("grep egrep fgrep zgrep rg ag sed awk gawk jq yq");

    /** Programs that print no more of a file than its name and size. */
    private static final Set<String> NEVER_PRINT = words("""
            cd pushd ls tree find fd du stat file test [ [[ rm rmdir mkdir touch mv cp ln chmod chown echo printf source . for""");

    /** Options whose value is a pattern, a number or a message. */
    private static final Pattern TAKES_NO_PATH = Pattern.compile(
            "-(?:m|am|e|g|t|A|B|i?name|i?path|type)|--(?:message|title|body|regexp|i?glob|type|(?:in|ex)clude[\\w-]*|ignore[\\w-]*)");

    private static final Pattern PATH_OPTION =
            Pattern.compile("(?i)--?[\\w-]*(?:path|file|dir|directory|folder|cwd|prefix)s?");

    public static List<SimpleCommand> parse(String line) {
        var commands = new ArrayList<SimpleCommand>();
        int end = 0;
        for (Matcher word = WORD.matcher(line); word.find(); end = word.end()) {
            String before = line.substring(end, word.start());
            if (commands.isEmpty()
                    || NEXT_COMMAND.matcher(before.replace(">&", ">")).find()) {
                commands.add(new SimpleCommand(
                        new ArrayList<>(),
                        new ArrayList<>(),
                        new ArrayList<>(),
                        before.contains("|") && !before.contains("||")));
            }
            SimpleCommand command = commands.getLast();
            String redirection = before.strip();
            (redirection.endsWith("<") ? command.inputs : redirection.endsWith(">") ? command.outputs : command.words)
                    .add(unquoted(word.group()));
        }
        return commands;
    }

    /** The words before the program. */
    List<String> prefix() {
        return words.stream().takeWhile(PREFIX.asMatchPredicate()).toList();
    }

    /** The program as it is written, and its arguments. */
    public List<String> call() {
        return words.subList(prefix().size(), words.size());
    }

    public String program() {
        return call().isEmpty() ? "" : baseName(call().getFirst());
    }

    boolean isReader() {
        return READERS.contains(program())
                || (program().equals("git")
                        && call().stream().anyMatch(word -> word.matches("show|blame|diff|grep|-p")));
    }

    boolean mayPrintFiles() {
        return !NEVER_PRINT.contains(program()) && (!program().equals("git") || isReader());
    }

    /** Whether it prints files that it finds, or that the command before it lists. */
    boolean readsFoundFiles() {
        int exec = Math.max(words.indexOf("-exec"), words.indexOf("-execdir"));
        return (prefix().contains("xargs") && isReader())
                || (exec >= 0 && exec + 1 < words.size() && READERS.contains(baseName(words.get(exec + 1))));
    }

    /** The arguments that are code for a shell or an interpreter. */
    List<String> scripts() {
        List<String> call = call();
        boolean allAre = program().matches("eval|ssh");
        return TAKE_A_PATTERN.contains(program())
                ? List.of()
                : IntStream.range(1, call.size())
                        .filter(n -> allAre || call.get(n - 1).matches("-\\w?[ce]|--eval"))
                        .mapToObj(call::get)
                        .toList();
    }

    /** The arguments that may be paths, and the values of such options. */
    List<String> operands() {
        List<String> call = call();
        var operands = new ArrayList<String>();
        boolean patternIsDue =
                (TAKE_A_PATTERN.contains(program()) || (program().equals("git") && call.contains("grep")))
                        && call.stream().noneMatch(word -> word.matches("-[ef]|--regexp.*"));
        boolean onlyText = program().matches("echo|printf");
        for (int n = 1; n < call.size(); n++) {
            String word = call.get(n);
            boolean joined = word.startsWith("-") && word.indexOf('=') > 0;
            String option = joined ? word.substring(0, word.indexOf('=')) : call.get(n - 1);
            String value = joined ? word.substring(option.length() + 1) : word;
            if ((word.startsWith("-") && !joined)
                    || (TAKES_NO_PATH.matcher(option).matches() && takesValue(option))) {
                continue;
            }
            if (patternIsDue && !joined && !value.matches("\\d+|grep")) {
                patternIsDue = false;
            } else if (value.indexOf('/') >= 0
                    || (!onlyText
                            && (value.indexOf('.') >= 0
                                    || !option.matches("--.+")
                                    || PATH_OPTION.matcher(option).matches()))) {
                operands.add(value);
            }
        }
        return operands;
    }

    /** To {@code cat} and its like, most single letters are only switches. */
    private boolean takesValue(String option) {
        return option.length() > 2 || !READERS.contains(program()) || TAKE_A_PATTERN.contains(program());
    }

    private static String baseName(String program) {
        return program.substring(program.lastIndexOf('/') + 1);
    }

    private static String unquoted(String word) {
        return QUOTING.matcher(word)
                .replaceAll(part -> Matcher.quoteReplacement(
                        part.group(2) != null
                                ? part.group(2).replace("\\\"", "\"")
                                : requireNonNullElse(part.group(1), requireNonNullElse(part.group(3), ""))));
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }
}
