package dev.kcp.manifests;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A program that a shell line runs, with wrappers such as {@code sudo}, {@code timeout} and {@code npx} taken off.
 *
 * @param program its name, without folder or version
 * @param written its name as typed, such as {@code ./scripts/deploy.sh}
 * @param arguments the words after it, without their quotes
 * @param runner what starts it on its own terms, such as {@code npx} or {@code xargs}; null if none
 * @param redirected whether its standard output goes to a file
 */
public record Command(
        String program,
        String written,
        List<String> arguments,
        @Nullable String runner,
        boolean redirected) {
    /** The commands that every agent knows, which is the default list of those that get no hint. */
    public static final Set<String> EVERYDAY = Set.of("""
            git gh ls cat head tail grep sed awk find echo printf wc sort uniq cut tr xargs cd pwd mkdir rm rmdir mv cp \
            touch chmod chown ln curl wget ssh scp rsync ps kill top df du uname python3 python node java bash sh zsh \
            fish dash which type command env export source eval""".split(" ", -1));

    /** Programs to which {@code -h} is something other than help, also when it stands alone. */
    private static final Set<String> HUMAN_READABLE =
            Set.of("ls", "df", "du", "free", "sort", "tree", "lsblk", "shutdown");

    private static final Pattern SUBCOMMAND = Pattern.compile("[a-z][a-z0-9-]*");

    /** Programs that take the same arguments and print the same as a better known one. */
    private static final Map<String, String> TWINS = Map.of(
            "mvnw",
            "mvn",
            "mvnd",
            "mvn",
            "gradlew",
            "gradle",
            "python",
            "python3",
            "pip3",
            "pip",
            "py.test",
            "pytest",
            "gmake",
            "make",
            "apt-get",
            "apt",
            "mamba",
            "conda",
            "micromamba",
            "conda");

    /** Options that come before the subcommand and take the next word as their value. */
    private static final Map<String, Set<String>> LEADING_OPTIONS = Map.of(
            "git", Set.of("-C", "-c", "--git-dir", "--work-tree", "--namespace"),
            "docker", Set.of("-H", "--host", "-c", "--context", "--config", "-l", "--log-level"),
            "kubectl", Set.of("-n", "--namespace", "--context", "--kubeconfig", "--cluster", "-s", "--server"),
            "gh", Set.of("-R", "--repo"),
            "go", Set.of("-C"),
            "npm", Set.of("--prefix", "-w", "--workspace"));

    /** The first argument that is no option, if it looks like a subcommand: {@code log} in {@code git -C dir log}. */
    public Optional<String> subcommand() {
        Set<String> withValue = LEADING_OPTIONS.getOrDefault(program, Set.of());
        int at = 0;
        while (at < arguments.size()
                && (arguments.get(at).startsWith("-") || arguments.get(at).startsWith("+"))) {
            at += withValue.contains(arguments.get(at)) ? 2 : 1;
        }
        return at < arguments.size()
                ? Optional.of(arguments.get(at)).filter(SUBCOMMAND.asMatchPredicate())
                : Optional.empty();
    }

    /** The command whose help or manual this one prints: {@code git log} for {@code git help log} or {@code man git-log}. */
    public Optional<Command> helpTopic() {
        List<String> words =
                arguments.stream().takeWhile(word -> !word.equals("--")).toList();
        if (program.equals("man")) {
            List<String> pages = words.stream()
                    .filter(word -> !word.matches("\\d\\w*|-P|cat"))
                    .toList();
            return pages.isEmpty() || pages.getFirst().startsWith("-")
                    ? Optional.empty()
                    : Optional.of(new Command(
                            pages.getFirst(), pages.getFirst(), pages.subList(1, pages.size()), null, redirected));
        }
        boolean asks = words.contains("--help")
                || words.contains("-help")
                || (!words.isEmpty()
                        && words.getFirst().equals("help")
                        && (!EVERYDAY.contains(program) || program.matches("git|gh")))
                || (!words.isEmpty() && words.getLast().equals("-h") && !HUMAN_READABLE.contains(program));
        return asks
                ? Optional.of(new Command(
                        program,
                        written,
                        words.stream()
                                .filter(word -> !word.matches("-{0,2}help|-h"))
                                .toList(),
                        runner,
                        redirected))
                : Optional.empty();
    }

    /** Whether it only asks the program for its version. */
    public boolean isVersionQuery() {
        return arguments.equals(List.of("--version"));
    }

    /** The key of a manifest for just this command and subcommand. */
    public String ownKey() {
        return (program + subcommand().map(word -> "-" + word).orElse("")).toLowerCase(Locale.ROOT);
    }

    /** Whether it is a Windows program, as one is called from WSL. */
    boolean isForWindows() {
        return written.toLowerCase(Locale.ROOT).endsWith(".exe");
    }

    /** The manifest keys that may describe this command, the most specific first. */
    List<String> keys() {
        var keys = new ArrayList<String>();
        Optional<String> subcommand = subcommand();
        if (isForWindows()) {
            keys.add(program + "-win");
        }
        for (String name : List.of(program, TWINS.getOrDefault(program, program))) {
            subcommand.ifPresent(word -> keys.add(name + "-" + word));
            keys.add(name);
        }
        if (runner != null) {
            keys.add(runner);
        }
        return keys.stream().map(key -> key.toLowerCase(Locale.ROOT)).distinct().toList();
    }
}
