package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.text.Text;
import dev.kcp.manifests.Command;
import dev.kcp.manifests.ShellLine;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a shell line does, apart from how its output is trimmed and labelled. */
public final class ShellRun {
    private static final Set<String> READERS = Set.of(
            "ls cat head tail grep rg find pwd cd echo printf which type wc tree ps lsof env stat file diff sort uniq cut tr awk jq sleep true"
                    .split(" ", -1));
    private static final Set<String> GIT_READS =
            Set.of("status", "diff", "log", "show", "branch", "remote", "grep", "blame", "ls-files", "rev-parse");
    /** With one of these, the line's exit code is not that of each command. */
    private static final Pattern HIDES_EXIT = Pattern.compile("[|;\n]");

    private static final Pattern HIDES_OUTPUT = Pattern.compile("\\|\\||\\| *(?!tail|head|tee|cat)\\w|>(?!&)");
    /** How test runners, compilers and build tools say that they failed. */
    private static final Pattern VERDICT = Pattern.compile(
            "(?m)^(?:--- FAIL|FAIL(?:ED|URE)?\\b|(?:fatal|panic|error(?:\\[\\w+])?): |Traceback \\(most|npm (?:ERR!|error) |\\[ERROR] |BUILD FAILED|\\w*Error: |make.{0,9}: \\*\\*\\* |\\S+\\(\\d+,\\d+\\): error |(?:vet: )?\\S+:\\d+:\\d+: (?!warning|note))");

    private static final Pattern BREAK = Pattern.compile("(?<=[^\\s&|;({])[ \\t]*+\\n\\s*+(?=\\S)");
    private static final int MAX_CHARS = 30_000;

    private final String line;
    private final List<Command> commands;
    /** The commands that do more than read. */
    private final List<Command> work;

    ShellRun(String line) {
        this.line = line;
        commands = ShellLine.parse(line).commands();
        work = commands.stream().filter(command -> !onlyReads(command)).toList();
    }

    /** The line with semicolons for its line breaks, so that it means the same on one line. */
    static String withSemicolons(String line) {
        return BREAK.matcher(Text.truncate(line, MAX_CHARS).replace("\\\n", " "))
                .replaceAll("; ");
    }

    /** Whether a line that ended with exit code 0 failed all the same, as one does that is piped through {@code tail}. */
    public static boolean failedQuietly(String line, String output) {
        String start = Text.truncate(output, MAX_CHARS);
        return HIDES_EXIT.matcher(line).find()
                && (RejectedWord.in(line, start).isPresent()
                        || (VERDICT.matcher(start).find() && !new ShellRun(line).isReadOnly()));
    }

    String line() {
        return line;
    }

    boolean isReadOnly() {
        return work.isEmpty();
    }

    /** Whether it does all the work of another, in the same folder as far as both say. */
    boolean repeats(ShellRun other) {
        return !other.isReadOnly()
                && words(work).containsAll(words(other.work))
                && (folders().isEmpty()
                        || other.folders().isEmpty()
                        || folders().equals(other.folders()));
    }

    /** Whether it runs only programs that another ran, as a narrower run of the same tests does. */
    boolean variesOn(ShellRun other) {
        return work.stream()
                .allMatch(own ->
                        other.work.stream().anyMatch(command -> kind(command).equals(kind(own))));
    }

    /** Whether its success shows that the failure of another is gone. */
    boolean clears(ShellRun failed, String output) {
        return (!HIDES_OUTPUT.matcher(line).find() || line.equals(failed.line))
                && (!HIDES_EXIT.matcher(line).find()
                        || ErrorSignature.of(output).isEmpty());
    }

    private List<List<String>> folders() {
        return words(commands.stream()
                .filter(command -> command.program().equals("cd"))
                .toList());
    }

    /** The program and the names after it, up to the first option or path: {@code npm run test}. */
    private static List<String> kind(Command command) {
        return Stream.concat(
                        Stream.of(command.program()),
                        command.arguments().stream().takeWhile(word -> word.matches("\\w[\\w:-]*")))
                .toList();
    }

    private static List<List<String>> words(List<Command> commands) {
        return commands.stream()
                .map(command -> Stream.concat(Stream.of(command.written()), command.arguments().stream())
                        .toList())
                .toList();
    }

    private static boolean onlyReads(Command command) {
        return !command.redirected()
                && (READERS.contains(command.program())
                        || (command.program().equals("sed")
                                && command.arguments().contains("-n"))
                        || (command.program().equals("git")
                                && command.subcommand()
                                        .filter(GIT_READS::contains)
                                        .isPresent())
                        || command.isVersionQuery()
                        || command.helpTopic().isPresent());
    }
}
