package dev.kcp.plugins.claudecode.permission;

import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Caller;
import dev.kcp.manifests.Reach;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Expands the words of one shell line as the shell might: variables, braces, the tilde and globs. It goes by no order and knows
 * no quotes, so a variable has every value that the line gives it, and a path starts from every folder that the line changes to.
 */
final class Expander {
    /** Stands in a word for what only running the line would tell. No path can hold it. */
    private static final String UNKNOWN = "\0";

    private static final int MAX_WORDS = 1_000;
    private static final int MAX_CHARS_FOR_WORD = 500_000;
    private static final int MAX_CHARS_FOR_LINE = 10_000_000;
    private static final int MAX_FOLDERS = 64;
    private static final int MAX_FILES = 100_000;
    private static final int MAX_PATH_CHARS = 4_096;

    private static final Pattern VARIABLE =
            Pattern.compile("\\$(?:([A-Za-z_]\\w*+)|\\{([A-Za-z_]\\w*+)(?::?[-=]([^{}]*+))?})");
    private static final Pattern SUBSTITUTION =
            Pattern.compile("\\$\\(([^()]*+)\\)|`([^`]*+)`|\\$\\{[^{}]*+}|\\$[\\d@*]");
    private static final Pattern BRACES = Pattern.compile("\\{([^{},]*+,[^{}]*+|-?\\w{1,9}\\.\\.-?\\w{1,9})}");
    private static final Pattern GLOB = Pattern.compile("[*?\\[]");
    private static final Set<String> CHANGES_FOLDER = Set.of("-C", "--chdir", "--directory", "--cwd", "--prefix");

    private final Caller caller;
    private final Map<String, List<String>> expanded = new HashMap<>();
    private final Map<String, Set<String>> assigned = new HashMap<>();
    private final Set<Path> folders = new LinkedHashSet<>();
    private final List<List<String>> programs;
    private long charsMade;
    private long filesSeen;

    Expander(Reach reach, Caller caller) {
        this.caller = caller;
        programs = reach.programs();
        for (String assignment : reach.assignments()) {
            String[] parts = assignment.split("\\+?=", 2);
            assigned.computeIfAbsent(parts[0], _ -> new LinkedHashSet<>()).add(parts[1]);
        }
    }

    /** Whether running the line would put something into the word that cannot be told from its text. */
    boolean isUnknown(String word) {
        return expand(word).stream().anyMatch(one -> one.contains(UNKNOWN));
    }

    /** Whether every word so far could be expanded to its end, within the work that one line may cost. */
    boolean isWithinBounds() {
        return charsMade < MAX_CHARS_FOR_LINE;
    }

    /** The names in a folder; none if it is no folder. */
    List<String> list(Path folder) throws UncheckableException {
        List<String> names = List.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]));
        count(names.size());
        return names;
    }

    private void count(int files) throws UncheckableException {
        filesSeen += files;
        if (filesSeen > MAX_FILES) {
            throw new UncheckableException("it reaches more than " + Text.count(MAX_FILES, "file"));
        }
    }

    /** What the word may become, without the parts that are unknown. */
    List<String> words(String word) {
        return expand(word).stream()
                .map(one -> one.replace(UNKNOWN, ""))
                .distinct()
                .toList();
    }

    /** The paths that the word may name, whether or not they exist. */
    List<Path> paths(String word) throws UncheckableException {
        return paths(word, folders());
    }

    /** The caller's folder, and those that the line changes to. */
    Set<Path> folders() throws UncheckableException {
        if (folders.isEmpty()) {
            folders.add(caller.folder());
            for (List<String> words : programs) {
                for (String target : foldersNamedIn(words)) {
                    // A folder that is missing counts only if the line can make it.
                    paths(target, folders).stream()
                            .filter(folder -> Files.isDirectory(folder) || makesFolders())
                            .map(Path::normalize)
                            .forEach(folders::add);
                    if (folders.size() > MAX_FOLDERS) {
                        throw new UncheckableException("it may change to more than " + MAX_FOLDERS + " folders");
                    }
                }
            }
        }
        return folders;
    }

    private boolean makesFolders() {
        return programs.stream().anyMatch(words -> words.getFirst().endsWith("mkdir"));
    }

    private static List<String> foldersNamedIn(List<String> words) {
        if (words.getFirst().matches("cd|pushd")) {
            return List.of(words.size() > 1 ? words.getLast() : "~");
        }
        var named = new ArrayList<String>();
        for (int at = 1; at < words.size(); at++) {
            String[] option = words.get(at).split("=", 2);
            if (CHANGES_FOLDER.contains(option[0]) && (option.length > 1 || at + 1 < words.size())) {
                named.add(option.length > 1 ? option[1] : words.get(at + 1));
            }
        }
        return named;
    }

    private List<Path> paths(String word, Set<Path> starts) throws UncheckableException {
        var paths = new LinkedHashSet<Path>();
        for (String one : words(word)) {
            if (one.isEmpty() || one.length() > MAX_PATH_CHARS) {
                continue;
            }
            String text = one.matches("(?s)~(/.*)?") ? caller.userHome() + one.substring(1) : one;
            try {
                Path named = Path.of(text);
                for (Path start : named.isAbsolute() ? Set.of(Path.of("/")) : starts) {
                    paths.addAll(glob(start, named));
                }
            } catch (InvalidPathException _) {
                // No file can have such a name.
            }
        }
        return List.copyOf(paths);
    }

    private List<Path> glob(Path start, Path named) throws UncheckableException {
        count(1);
        List<Path> found = List.of(start);
        for (Path name : named) {
            String glob = name.toString();
            var next = new ArrayList<Path>();
            for (Path parent : found) {
                next.add(parent.resolve(name));
                for (String entry : GLOB.matcher(glob).find() ? list(parent) : List.<String>of()) {
                    if ((glob.startsWith(".") || !entry.startsWith(".")) && Wildcard.mayMatchGlob(glob, entry)) {
                        next.add(parent.resolve(entry));
                    }
                }
            }
            found = next;
        }
        return found;
    }

    private List<String> expand(String word) {
        return word.length() > MAX_PATH_CHARS ? List.of(word) : expanded.computeIfAbsent(word, this::expandStepwise);
    }

    /** Replaces one variable, substitution or pair of braces at a time. What has not ended within the bounds is unknown. */
    private List<String> expandStepwise(String word) {
        var done = new LinkedHashSet<String>();
        var seen = new HashSet<>(Set.of(word));
        var open = new ArrayDeque<>(seen);
        long limit = Math.min(charsMade + MAX_CHARS_FOR_WORD, MAX_CHARS_FOR_LINE);
        while (!open.isEmpty() && done.size() < MAX_WORDS && charsMade < limit) {
            String one = open.removeLast();
            List<String> next = one.length() > MAX_PATH_CHARS ? List.of(UNKNOWN) : step(one);
            if (next.isEmpty()) {
                done.add(one.contains("$(") || one.contains("${") ? one + UNKNOWN : one);
            }
            charsMade += next.stream().mapToLong(text -> text.length() + 1L).sum();
            next.reversed().stream().filter(seen::add).forEach(open::add);
        }
        if (!open.isEmpty() || done.isEmpty()) {
            done.add(word + UNKNOWN);
        }
        return List.copyOf(done);
    }

    /** Empty if nothing is left to expand. */
    private List<String> step(String word) {
        Matcher found = VARIABLE.matcher(word);
        Stream<String> values;
        if (found.find()) {
            values = valuesOf(Objects.requireNonNullElse(found.group(1), found.group(2)), found.group(3));
        } else if (found.usePattern(SUBSTITUTION).find(0)) {
            values = Stream.of(
                    outputOf(found.group(1) != null ? found.group(1) : Objects.requireNonNullElse(found.group(2), "")));
        } else if (found.usePattern(BRACES).find(0)) {
            values = found.group(1).contains(",") ? Stream.of(found.group(1).split(",", -1)) : Stream.of("*");
        } else {
            return List.of();
        }
        return values.map(value -> word.substring(0, found.start()) + value + word.substring(found.end()))
                .toList();
    }

    /** A value with spaces may be one word or several. One that holds its own variable, as {@code PATH} may, is not followed. */
    private Stream<String> valuesOf(String name, @Nullable String fallback) {
        Optional<String> inherited = switch (name) {
            case "PWD" -> Optional.of(".");
            case "RANDOM" -> Optional.of("0");
            default -> caller.variable(name);
        };
        List<String> values = Stream.of(
                        assigned.getOrDefault(name, Set.of()).stream()
                                .map(value -> value.replace("$" + name, UNKNOWN).replace("${" + name + "}", UNKNOWN)),
                        inherited.stream(),
                        Stream.ofNullable(fallback))
                .flatMap(some -> some)
                .flatMap(value -> value.contains("$(") || value.contains("`")
                        ? Stream.of(value)
                        : Stream.concat(Stream.of(value), Stream.of(value.split("\\s+", -1))))
                .distinct()
                .limit(MAX_WORDS + 1)
                .toList();
        return values.isEmpty() || values.size() > MAX_WORDS
                ? Stream.concat(values.stream(), Stream.of(UNKNOWN))
                : values.stream();
    }

    /** The few commands whose output is known well enough to tell where a path leads. */
    private String outputOf(String command) {
        return switch (command.strip().split("\\s+", 2)[0]) {
            case "pwd" -> ".";
            case "date", "nproc" -> "0";
            case "mktemp" -> caller.variable("TMPDIR").orElse("/tmp") + "/tmp.0";
            default -> UNKNOWN;
        };
    }
}
