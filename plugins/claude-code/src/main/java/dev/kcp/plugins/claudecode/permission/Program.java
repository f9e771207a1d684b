package dev.kcp.plugins.claudecode.permission;

import dev.kcp.manifests.Command;
import dev.kcp.manifests.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One program of a shell line, and what it is known to do with its arguments. An unknown one reads them all, and writes none. */
record Program(String name, List<String> arguments) {
    /** Their arguments are text, and no files. {@code :} also holds the inside of a <code>${...}</code>. */
    private static final Set<String> TEXT_ONLY = names("echo printf tr basename dirname :");
    /** Their first operand is a pattern or a script. */
    private static final Set<String> SCRIPT_FIRST = names("grep egrep fgrep rg ag sed gsed awk gawk jq");

    private static final Set<String> INTERPRETERS = names("python python3 node ruby perl php deno bun");
    private static final Set<String> WRITERS =
            names("tee rm unlink rmdir shred truncate touch mkdir mv chmod chown chgrp sponge patch ed ex vi vim nano"
                    + " gzip gunzip bzip2 xz dos2unix unix2dos black isort rustfmt trash");
    private static final Set<String> COPIERS = names("cp mv ln install rsync scp ditto");
    private static final Set<String> ARCHIVERS = names("tar zip 7z rsync ditto mv");
    private static final Set<String> IN_PLACE_WITH_I = names("sed gsed perl ruby awk gawk yq clang-format");
    private static final Set<String> IN_PLACE_WITH_W = names("gofmt goimports shfmt prettier");
    private static final Set<String> GIT_WRITERS = names("rm mv checkout restore clean");
    private static final Set<String> NAME_TESTS = names("-name -iname");
    private static final Pattern STRING_LITERAL = Pattern.compile("'([^'\"\\n]++)'|\"([^'\"\\n]++)\"");

    static Program of(List<String> words) {
        String name = words.getFirst().substring(words.getFirst().lastIndexOf('/') + 1);
        return new Program(name.replaceFirst("(?<=^python3)\\.\\d+$", ""), words.subList(1, words.size()));
    }

    /** The arguments that may name a file. */
    List<String> files() {
        if (TEXT_ONLY.contains(name)) {
            return List.of();
        }
        var files = new ArrayList<String>();
        boolean scriptIsNext =
                SCRIPT_FIRST.contains(name) && !hasOption("-\\w{0,12}[ef].*|--(file|from-file|regexp|expression).*");
        String previous = "";
        for (String word : arguments) {
            // The sed of macOS takes an empty suffix after -i.
            boolean isOperand = !word.startsWith("-") && !(word.isEmpty() && name.equals("sed"));
            if ((scriptIsNext && isOperand) || isScriptOption(previous)) {
                scriptIsNext = false;
                // The shell makes several words of a glob, and only the first of them is the script.
                if (word.matches("[\\w./-]*+[*?][\\w./*?-]*+") && !word.startsWith(".*")) {
                    files.add(word);
                }
            } else if (!(name.equals("find") && NAME_TESTS.contains(previous))
                    && !word.matches("--(ex|in)clude(-dir)?=.*")) {

                files.add(word);
            }
            previous = word;
        }
        return files;
    }

    /** The arguments that it changes, makes or deletes. */
    List<String> written() {
        var written = new ArrayList<String>();
        if (WRITERS.contains(name)
                || editsInPlace()
                || isGitWriter()
                || name.equals("ln")
                || hasOption("--remove-source-files")
                || (name.equals("install") && hasOption("-d"))) {
            written.addAll(operands());
        } else if (COPIERS.contains(name)) {
            destination().ifPresent(written::add);
        } else if (name.equals("uniq") && operands().size() > 1) {
            written.add(operands().getLast());
        } else if (name.equals("zip")
                || (name.equals("tar")
                        && arguments.stream().limit(1).anyMatch(word -> word.matches("-?\\w{0,12}[cru]\\w{0,12}")))) {
            operands().stream()
                    .skip(name.equals("tar") && !arguments.getFirst().startsWith("-") ? 1 : 0)
                    .limit(1)
                    .forEach(written::add);
        }
        if (!TEXT_ONLY.contains(name) && !SCRIPT_FIRST.contains(name)) {
            written.addAll(valuesOf(
                    "-o|--out(put)?(-?(file|dir|document))?|-fprint[f0]?" + (name.equals("wget") ? "|-O" : "")));
        }
        if (name.equals("dd")) {
            written.addAll(valuesOf("of"));
        }
        if (name.matches("g?sed|g?awk")) {
            Pattern target = Pattern.compile(name.endsWith("sed") ? "w\\s++(\\S++)$" : ">\\s*\"([^\"]+)\"");
            arguments.stream()
                    .flatMap(word -> target.matcher(word).results())
                    .forEach(found -> written.add(found.group(1)));
        }
        return written;
    }

    /** Where it puts a file of the same name as each operand; empty if it copies nothing. */
    Optional<String> destination() {
        return COPIERS.contains(name) && !operands().isEmpty()
                ? Optional.of(valuesOf("-t|--target-directory").stream()
                        .findFirst()
                        .orElse(operands().getLast()))
                : Optional.empty();
    }

    /** The arguments that are no options. */
    List<String> operands() {
        int end = arguments.indexOf("--");
        List<String> afterOptions = end < 0 ? List.of() : arguments.subList(end + 1, arguments.size());
        return Stream.concat(
                        files().stream().filter(word -> !word.startsWith("-")),
                        afterOptions.stream().filter(word -> word.startsWith("-")))
                .toList();
    }

    /** Whether it copies or prints all below a folder. A search that names its files does not count: their lines are withheld. */
    boolean readsTrees() {
        return ARCHIVERS.contains(name)
                || (name.matches("cp|scp|diff") && isRecursive())
                || (name.matches("[ef]?grep") && isRecursive() && hasOption("-\\w{0,12}h\\w{0,12}|--no-filename"))
                || (isGit("grep") && hasOption("-\\w{0,12}h\\w{0,12}"))
                || (name.equals("rg") && hasOption("-\\w{0,12}I\\w{0,12}|--no-filename"));
    }

    /** Whether it prints the names of files that its arguments do not show. */
    boolean listsFiles() {
        return name.matches("ls|fd|fdfind|tree|locate")
                || isGit("ls-files")
                || isGit("ls-tree")
                || hasOption("--name-only|--files|--files-with-matches")
                || ((name.matches("[ef]?grep|rg|ag") || isGit("grep")) && hasOption("-[a-zA-Z]{0,12}l[a-zA-Z]{0,12}"));
    }

    /** Whether it prints nothing of a file's text, or each line under the file's name, by which that is withheld. */
    boolean hidesNoText() {
        return name.matches("wc|ls|stat|du|file|xargs")
                || (name.matches("[ef]?grep|rg") && !hasOption("-\\w{0,12}[hI]\\w{0,12}|--no-filename"));
    }

    /** Whether it changes all below a folder that it writes. */
    boolean writesTrees() {
        return name.matches("mv|trash|black|isort")
                || isGitWriter()
                || (WRITERS.contains(name) && isRecursive())
                || hasOption("--write|--fix");
    }

    /** The code that an interpreter is given in place of a script. */
    List<String> inlineCode() {
        return INTERPRETERS.contains(name)
                ? valuesOf("-[a-z]{0,12}[ceE]|-p|-r|--eval|eval").stream()
                        .filter(code -> !code.startsWith("-"))
                        .toList()
                : List.of();
    }

    /** The quoted strings of its inline code, any of which may be a file that the code reads or writes. */
    List<String> literals() {
        return inlineCode().stream()
                .flatMap(code -> STRING_LITERAL.matcher(code).results())
                .map(found -> Objects.requireNonNullElse(found.group(1), found.group(2)))
                .toList();
    }

    /** The folders in which {@code find} starts. */
    List<String> findRoots() {
        List<String> roots = arguments.stream()
                .dropWhile(word -> word.matches("-[HLPEx]"))
                .takeWhile(word -> !word.matches("-.+|[(!]"))
                .toList();
        return roots.isEmpty() ? List.of(".") : roots;
    }

    /** The names that {@code find} may give. Of its tests only {@code -name} is understood, and only if nothing negates or widens it. */
    Predicate<String> findsNames() {
        List<String> globs = valuesOf("-i?name");
        long alternatives =
                arguments.stream().filter(word -> word.matches("-o|-or")).count();
        boolean negates = IntStream.range(1, arguments.size())
                .anyMatch(at -> arguments.get(at - 1).matches("!|-not")
                        && arguments.get(at).matches("-i?name|\\("));
        return globs.size() <= alternatives || negates || hasOption("-prune")
                ? _ -> true
                : found -> globs.stream()
                        .anyMatch(glob ->
                                Wildcard.mayMatchGlob(glob.toLowerCase(Locale.ROOT), found.toLowerCase(Locale.ROOT)));
    }

    boolean hasOption(String regex) {
        return arguments.stream().anyMatch(Pattern.compile(regex).asMatchPredicate());
    }

    private boolean isScriptOption(String word) {
        return SCRIPT_FIRST.contains(name)
                ? word.equals("-e") && !name.equals("jq")
                : name.matches("perl|ruby") && word.matches("-[a-z]{0,12}e");
    }

    /** The client takes any {@code sed} but a plain {@code sed -n} for an edit. */
    private boolean editsInPlace() {
        return hasOption("--write|--fix|--in-?place(=.*)?")
                || (IN_PLACE_WITH_I.contains(name) && hasOption("-[a-zA-Z0-9]{0,4}i.*"))
                || (IN_PLACE_WITH_W.contains(name) && hasOption("-w"))
                || (name.matches("g?sed")
                        && !hasOption("-\\w{0,12}n\\w{0,12}|--quiet")
                        && !arguments.contains(Reach.FROM_INPUT));
    }

    private boolean isGitWriter() {
        return GIT_WRITERS.stream().anyMatch(this::isGit);
    }

    private boolean isGit(String subcommand) {
        return name.equals("git")
                && new Command(name, name, arguments, null, false).subcommand().equals(Optional.of(subcommand));
    }

    private boolean isRecursive() {
        return hasOption("-\\w{0,12}[rR]\\w{0,12}|--recursive")
                || (name.equals("cp") && hasOption("-\\w{0,12}a\\w{0,12}|--archive"));
    }

    /** The values of an option, after its {@code =} or in the next word. */
    private List<String> valuesOf(String regex) {
        Predicate<String> isOption = Pattern.compile(regex).asMatchPredicate();
        var values = new ArrayList<String>();
        for (int at = 0; at < arguments.size(); at++) {
            String[] option = arguments.get(at).split("=", 2);
            if (isOption.test(option[0]) && (option.length > 1 || at + 1 < arguments.size())) {
                values.add(option.length > 1 ? option[1] : arguments.get(at + 1));
            }
        }
        return values;
    }

    private static Set<String> names(String spaced) {
        return Set.of(spaced.split(" ", -1));
    }
}
