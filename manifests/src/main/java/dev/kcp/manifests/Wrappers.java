package dev.kcp.manifests;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Takes off what stands before the real program: assignments, shell keywords, and programs that only start another. */
final class Wrappers {
    /**
     * How to get past a wrapper.
     *
     * @param withValue its options that take the next word
     * @param operands how many words of its own follow the options
     * @param isRunner whether its own manifest applies when the program has none
     */
    private record Wrapper(Set<String> withValue, int operands, boolean isRunner) {}

    /** Where the command that a program starts begins; past the last word if it starts none. */
    private record Wrapped(int at, boolean byRunner) {}

    private static final Pattern ASSIGNMENT = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*+\\+?=");
    private static final Pattern DECORATION =
            Pattern.compile("(?<=.)@.*|\\.(?:exe|cmd|bat)$|(?<=^python3|^pip3)\\.\\d+$");
    private static final Set<String> KEYWORDS =
            Set.of("if", "then", "elif", "else", "fi", "while", "until", "do", "done", "esac", "{", "}", "!");
    private static final Set<String> HEADERS = Set.of("for", "case", "select", "function");

    private static final Set<String> INTERPRETERS =
            Set.of("bash", "sh", "zsh", "python", "python3", "node", "ruby", "perl", "php");
    private static final Pattern SCRIPT = Pattern.compile("[^-].*\\.(?:sh|bash|py|[cm]?[jt]s|rb|pl|php)");

    private static final Map<String, Wrapper> WRAPPERS = Map.ofEntries(
            Map.entry("sudo", prefix(0, "-u", "-g", "-h", "-p", "-C", "-D", "--user", "--group")),
            Map.entry("doas", prefix(0, "-u")),
            Map.entry("env", prefix(0, "-u", "-C", "--unset", "--chdir")),
            Map.entry("time", prefix(0, "-f", "-o")),
            Map.entry("timeout", prefix(1, "-s", "-k", "--signal", "--kill-after")),
            Map.entry("gtimeout", prefix(1, "-s", "-k", "--signal", "--kill-after")),
            Map.entry("nice", prefix(0, "-n")),
            Map.entry("ionice", prefix(0, "-c", "-n")),
            Map.entry("stdbuf", prefix(0, "-i", "-o", "-e")),
            Map.entry("xargs", runner("-I", "-n", "-P", "-L", "-d", "-a", "-s")),
            Map.entry("nohup", prefix(0)),
            Map.entry("busybox", prefix(0)),
            Map.entry("caffeinate", prefix(0, "-t", "-w")),
            Map.entry("flock", prefix(1, "-w", "-E", "--timeout")),
            Map.entry("setsid", prefix(0)),
            Map.entry("builtin", prefix(0)),
            Map.entry("exec", prefix(0, "-a")),
            Map.entry("command", prefix(0)),
            Map.entry("npx", runner("-p", "--package")),
            Map.entry("bunx", runner("-p", "--package")),
            Map.entry("uvx", runner("--from", "--with", "-p", "--python")),
            Map.entry(
                    "uv run",
                    runner(
                            "--with",
                            "--extra",
                            "--group",
                            "--package",
                            "--project",
                            "--directory",
                            "--env-file",
                            "-p",
                            "--python")),
            Map.entry("poetry run", runner()),
            Map.entry("pipenv run", runner()),
            Map.entry("pdm run", runner()),
            Map.entry("pipx run", runner("--spec")),
            Map.entry("conda run", runner("-n", "--name", "-p", "--prefix")),
            Map.entry("bundle exec", runner()),
            Map.entry("npm exec", runner("-w", "--package")),
            Map.entry("pnpm exec", runner()),
            Map.entry("pnpm dlx", runner()),
            Map.entry("yarn dlx", runner()),
            Map.entry("python -m", runner()),
            Map.entry("python3 -m", runner()));

    private Wrappers() {}

    /** The command that the words run; empty if they only assign variables or shape the script. */
    static Optional<Command> unwrap(ShellLexer.Words written) {
        List<String> words = written.words();
        String runner = null;
        int at = 0;
        while (at < words.size() && !HEADERS.contains(words.get(at))) {
            if (isNoProgram(words.get(at))) {
                at++;
                continue;
            }
            String program = programName(words.get(at));
            if (INTERPRETERS.contains(program)
                    && at + 1 < words.size()
                    && SCRIPT.matcher(words.get(at + 1)).matches()) {
                runner = program;
                at++;
                continue;
            }
            Wrapped inner = wrapped(program, words, at);
            boolean onlyLooksUp = program.equals("command")
                    && at + 1 < words.size()
                    && words.get(at + 1).equalsIgnoreCase("-v");
            if (onlyLooksUp || inner.at() >= words.size()) {
                return Optional.of(new Command(
                        program, words.get(at), words.subList(at + 1, words.size()), runner, written.redirected()));
            }
            runner = inner.byRunner() ? program : runner;
            at = inner.at();
        }
        return Optional.empty();
    }

    /** The command as written, and then without each wrapper in turn: at most so many. */
    static List<List<String>> stages(List<String> words, int limit) {
        var stages = new ArrayList<List<String>>();
        int at = words.getFirst().equals("function") ? 2 : 0;
        while (at < words.size() && stages.size() < limit && !HEADERS.contains(words.get(at))) {
            if (isNoProgram(words.get(at))) {
                at++;
                continue;
            }
            stages.add(words.subList(at, words.size()));
            at = wrapped(programName(words.get(at)), words, at).at();
        }
        return stages;
    }

    static boolean isKeyword(String word) {
        return KEYWORDS.contains(word);
    }

    static boolean isAssignment(String word) {
        return ASSIGNMENT.matcher(word).lookingAt();
    }

    private static boolean isNoProgram(String word) {
        return isKeyword(word) || isAssignment(word);
    }

    private static Wrapped wrapped(String program, List<String> words, int from) {
        Wrapper twoWords = from + 1 < words.size() ? WRAPPERS.get(program + " " + words.get(from + 1)) : null;
        Wrapper wrapper = twoWords != null ? twoWords : WRAPPERS.get(program);
        if (wrapper == null) {
            return new Wrapped(words.size(), false);
        }
        int at = from + (twoWords != null ? 2 : 1);
        while (at < words.size() && words.get(at).startsWith("-")) {
            at += wrapper.withValue().contains(words.get(at)) ? 2 : 1;
        }
        return new Wrapped(at + wrapper.operands(), wrapper.isRunner());
    }

    static String programName(String word) {
        return DECORATION.matcher(word.substring(word.lastIndexOf('/') + 1)).replaceFirst("");
    }

    private static Wrapper prefix(int operands, String... withValue) {
        return new Wrapper(Set.of(withValue), operands, false);
    }

    private static Wrapper runner(String... withValue) {
        return new Wrapper(Set.of(withValue), 0, true);
    }
}
