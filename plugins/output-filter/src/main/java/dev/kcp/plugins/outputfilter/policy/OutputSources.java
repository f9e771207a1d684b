package dev.kcp.plugins.outputfilter.policy;

import dev.kcp.manifests.Command;
import dev.kcp.manifests.Match;
import dev.kcp.manifests.ShellLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The commands of a shell line whose output reaches the model.
 *
 * @param programs those that print what they like, such as a build
 * @param askedFor whether some of the output is text that the agent asked for by name
 * @param searches whether all of it is from searches through files
 */
public record OutputSources(List<Command> programs, boolean askedFor, boolean searches) {
    private static final Set<String> SEARCHES = Set.of("grep", "egrep", "fgrep", "rg", "ag", "git-grep");

    /** They print a file, or hand on what comes through a pipe without choosing by content. */
    private static final Set<String> RELAYS =
            Set.of("cat", "head", "tail", "tee", "less", "more", "nl", "tac", "bat", "sort", "uniq");

    /** They print exactly what the agent chose to see. */
    private static final Set<String> SELECTORS = Set.of(
            "sed",
            "awk",
            "gawk",
            "cut",
            "grep",
            "egrep",
            "fgrep",
            "rg",
            "ag",
            "jq",
            "yq",
            "diff",
            "cmp",
            "comm",
            "zcat",
            "zgrep",
            "xxd",
            "od",
            "hexdump",
            "man",
            "kcp show",
            "git diff",
            "git show",
            "git blame",
            "git grep",
            "git cat-file",
            "git range-diff",
            "svn diff",
            "hg diff");

    /** They print little or nothing, and so say nothing about the kind of output. */
    private static final Set<String> QUIET = Set.of(
            "cd", "pushd", "popd", "pwd", "export", "unset", "set", "source", ".", "echo", "printf", "true", "false",
            ":", "exit", "test", "[", "[[", "sleep", "wait", "mkdir", "rm", "cp", "mv", "touch", "chmod", "date", "yes",
            "wc");

    private static final Set<String> RUN_OTHERS = Set.of("find", "ssh", "docker", "podman", "kubectl");

    private static final int MAX_PROGRAMS = 20;

    public static OutputSources of(ShellLine line) {
        var programs = new ArrayList<Command>();
        boolean askedFor = false;
        boolean onlySearches = true;
        for (List<Command> pipeline : line.pipelines()) {
            if (pipeline.getLast().redirected()) {
                continue;
            }
            Optional<Command> source = pipeline.reversed().stream()
                    .filter(command -> !RELAYS.contains(command.program()) || readsFiles(command))
                    .findFirst();
            if (source.isEmpty() || selects(source.get())) {
                askedFor = true;
                onlySearches &= source.filter(command -> searchesFiles(command, pipeline))
                        .isPresent();
            } else if (!QUIET.contains(source.get().program())) {
                askedFor |= runsASelector(source.get());
                programs.add(source.get());
            }
        }
        return new OutputSources(List.copyOf(programs), askedFor, askedFor && onlySearches && programs.isEmpty());
    }

    /** One command's noise may be another's result, so a manifest applies only if it covers every program. */
    public Optional<Match> manifest(Function<Command, Optional<Match>> manifests) {
        if (askedFor || programs.size() > MAX_PROGRAMS) {
            return Optional.empty();
        }
        List<Optional<Match>> found = programs.stream().map(manifests).toList();
        long keys =
                found.stream().map(match -> match.map(Match::key)).distinct().count();
        return keys == 1 ? found.getFirst() : Optional.empty();
    }

    /** As in {@code ssh host cat file} and {@code find . -exec grep word {} +}. */
    private static boolean runsASelector(Command command) {
        return RUN_OTHERS.contains(command.program())
                && command.arguments().stream()
                        .map(word -> word.split(" ", 2)[0])
                        .anyMatch(word -> RELAYS.contains(word) || SELECTORS.contains(word));
    }

    /** A relay that is given files, as in {@code ls | xargs cat}, prints those and not what the pipe brings. */
    private static boolean readsFiles(Command command) {
        boolean given = "xargs".equals(command.runner())
                || command.arguments().stream().anyMatch(word -> !word.matches("[-+].*|\\d+\\w?"));
        return given && RELAYS.contains(command.program()) && !command.program().equals("tee");
    }

    private static boolean selects(Command command) {
        String withSubcommand = command.program() + " " + command.subcommand().orElse("");
        return readsFiles(command)
                || (command.program().equals("unzip") && command.arguments().contains("-p"))
                || (withSubcommand.equals("git stash") && command.arguments().contains("show"))
                || SELECTORS.contains(command.program())
                || SELECTORS.contains(withSubcommand)
                || command.arguments().contains("--help")
                || (withSubcommand.equals("git log")
                        && (command.arguments().contains("-p")
                                || command.arguments().contains("--patch")))
                || (withSubcommand.equals("gh pr") && command.arguments().contains("diff"));
    }

    /** Further down a pipe a search picks from another command's output, unless that names the files. */
    private static boolean searchesFiles(Command command, List<Command> pipeline) {
        return (SEARCHES.contains(command.program()) || SEARCHES.contains(command.ownKey()))
                && (command.equals(pipeline.getFirst()) || "xargs".equals(command.runner()));
    }
}
