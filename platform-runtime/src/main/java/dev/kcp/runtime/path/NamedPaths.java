package dev.kcp.runtime.path;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.hook.ToolCall;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The paths that a tool call names. It reads a shell line as text, and takes every word for a path, so it errs towards
 * naming too many: they are only held against lists of what must not be stored or shown.
 */
public final class NamedPaths {
    /** Arguments that hold a path, in the client's tools and by custom in MCP tools. */
    private static final Pattern PATH_ARGUMENT = Pattern.compile("(?i).*(path|file|dir|directory|folder|cwd)s?");

    private static final Pattern WORD =
            Pattern.compile("(?:'[^']*+'|\"(?:\\\\.|[^\"\\\\])*+\"|\\\\.|[^\\s'\"\\\\;&|<>()`])++", Pattern.DOTALL);
    private static final Pattern QUOTING = Pattern.compile("\\\\(.)|['\"]");
    private static final Pattern HOME = Pattern.compile("^(?:~|\\$HOME|\\$\\{HOME})(?:/+|$)");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w++)}?");
    private static final Pattern ASSIGNMENT = Pattern.compile("([-\\w]++)=(.+)");
    private static final Set<String> CHANGES_FOLDER = Set.of("cd", "pushd", "-C");
    private static final Set<String> READERS = Set.of("""
            cat tac bat nl head tail less more sed awk gawk cut sort uniq tr paste column fold rev grep egrep fgrep rg ag jq yq \
            diff cmp comm strings xxd od hexdump base64 zcat zgrep dd tee iconv pdftotext show blame""".split(" ", -1));
    private static final Pattern NEXT_COMMAND = Pattern.compile("[;&|(`\\n]");

    /** How {@code grep} begins a line of a file. */
    private static final Pattern QUOTED_FILE = Pattern.compile("(?m)^ {0,2}([^\\s:][^\\n:]{0,1000}?)(?::|-\\d{1,9}-)");

    private static final int MAX_LENGTH = 4_096;
    private static final int MAX_NESTING = 4;
    private static final int MAX_FOLDERS = 8;
    private static final int MAX_EXPANSIONS = 200;

    private final Path userHome;
    private final Deque<Path> folders = new ArrayDeque<>();
    private final Map<String, String> variables = new HashMap<>();
    private final Set<Path> found = new LinkedHashSet<>();
    private final Set<Path> read = new LinkedHashSet<>();

    /** A line of output that begins with the name of a file. */
    public record QuotedLine(int start, String file) {}

    private NamedPaths(Path folder, Path userHome) {
        this.userHome = userHome;
        folders.add(folder);
    }

    /** Takes the folder in which the call was made. */
    public static NamedPaths of(ToolCall call, Path folder, Path userHome) {
        var paths = new NamedPaths(folder, userHome);
        call.input().forEach(paths::addArgument);
        return paths;
    }

    /** Absolute paths, which need not exist. */
    public Set<Path> all() {
        return found;
    }

    /** Those whose content the call shows: all that a tool is given, and in a shell line those of {@code cat} and its like. */
    public Set<Path> read() {
        return read;
    }

    /** The lines of some output that may quote a file. */
    public static Stream<QuotedLine> quotedLines(CharSequence output) {
        return QUOTED_FILE.matcher(output).results().map(line -> new QuotedLine(line.start(), line.group(1)));
    }

    /** What a name may mean. A {@code cd} may be in a subshell, or fail, so it counts from each folder that the call was in. */
    public List<Path> meanings(String name) {
        return name.isEmpty() || name.length() > MAX_LENGTH || !isPath(name)
                ? List.of()
                : folders.stream()
                        .map(folder -> resolve(name, folder, userHome))
                        .distinct()
                        .toList();
    }

    private static boolean isPath(String name) {
        return name.codePoints().noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE);
    }

    /** A path as a person types it, which may begin with the home folder as a shell writes it. */
    public static Path resolve(String given, Path folder, Path userHome) {
        Matcher home = HOME.matcher(given);
        return (home.find() ? userHome.resolve(given.substring(home.end())) : folder.resolve(given)).normalize();
    }

    private void addArgument(String name, Object value) {
        switch (value) {
            case String line when name.equals("command") || name.equals("code") -> addLine(line, 0);
            case String path
            when PATH_ARGUMENT.matcher(name).matches() || (name.equals("pattern") && path.startsWith("/")) ->
                add(path, true);
            case List<?> items -> items.stream().filter(Objects::nonNull).forEach(item -> addArgument(name, item));
            case Map<?, ?> fields ->
                fields.forEach((field, inner) -> addArgument(String.valueOf(field), requireNonNullElse(inner, "")));
            default -> {}
        }
    }

    private void addLine(String line, int depth) {
        boolean entering = false;
        boolean reading = false;
        int end = 0;
        for (Matcher words = WORD.matcher(line); words.find(); end = words.end()) {
            String before = line.substring(end, words.start());
            boolean begins = NEXT_COMMAND.matcher(before).find();
            reading &= !begins;
            entering &= !begins;
            String word = expand(QUOTING.matcher(words.group()).replaceAll("$1"));
            Matcher assignment = ASSIGNMENT.matcher(word);
            if (assignment.matches()) {
                variables.put(assignment.group(1), assignment.group(2));
                add(assignment.group(2), reading);
            }
            add(word, reading || before.indexOf('<') >= 0);
            // git names a file of another revision as REVISION:PATH.
            if (reading && word.indexOf(':') >= 0) {
                add(word.substring(word.indexOf(':') + 1), true);
            }
            // A quoted word may be a script, as after sh -c, or hold a path in a string of another language.
            if (depth < MAX_NESTING && words.group().matches("(?s)['\"].*[\\s(].*")) {
                addLine(words.group().substring(1, words.group().length() - 1), depth + 1);
            }
            if (entering && !word.startsWith("-")) {
                enter(word);
            }
            entering = CHANGES_FOLDER.contains(word) || (entering && word.startsWith("-"));
            reading |= READERS.contains(word.substring(word.lastIndexOf('/') + 1));
        }
    }

    private String expand(String word) {
        return word.indexOf('$') < 0 || word.length() > MAX_LENGTH
                ? word
                : VARIABLE.matcher(word)
                        .replaceAll(use -> Matcher.quoteReplacement(variables.getOrDefault(use.group(1), use.group())));
    }

    private void add(String word, boolean isRead) {
        List<Path> paths = meanings(word).stream()
                .flatMap(path -> Stream.concat(Stream.of(path), matching(path).stream()))
                .toList();
        found.addAll(paths);
        if (isRead) {
            read.addAll(paths);
        }
    }

    private void enter(String word) {
        if (!meanings(word).isEmpty()) {
            Path folder = resolve(word, folders.getLast(), userHome);
            folders.addLast(matching(folder).stream().findFirst().orElse(folder));
        }
        if (folders.size() > MAX_FOLDERS) {
            folders.removeFirst();
        }
    }

    /** What a shell would put in place of a path with wildcards. */
    private static List<Path> matching(Path pattern) {
        if (pattern.toString().indexOf('*') < 0 && pattern.toString().indexOf('?') < 0) {
            return List.of();
        }
        List<Path> places = List.of(Path.of("/"));
        for (Path name : pattern) {
            places = places.stream()
                    .flatMap(place -> below(place, name.toString()))
                    .limit(MAX_EXPANSIONS)
                    .toList();
        }
        return places;
    }

    private static Stream<Path> below(Path folder, String name) {
        if (name.indexOf('*') < 0 && name.indexOf('?') < 0) {
            return Stream.of(folder.resolve(name));
        }
        return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(entry -> (!entry.startsWith(".") || name.startsWith(".")) && fits(name, entry))
                .map(folder::resolve);
    }

    /** The usual two-pointer match of {@code *} and {@code ?}, which never backtracks further than the last star. */
    private static boolean fits(String wildcards, String name) {
        int at = 0;
        int star = -1;
        int retry = 0;
        for (int in = 0; in < name.length(); ) {
            if (at < wildcards.length() && wildcards.charAt(at) == '*') {
                star = at++;
                retry = in;
            } else if (at < wildcards.length()
                    && (wildcards.charAt(at) == '?' || wildcards.charAt(at) == name.charAt(in))) {
                at++;
                in++;
            } else if (star >= 0) {
                at = star + 1;
                in = ++retry;
            } else {
                return false;
            }
        }
        return wildcards.substring(at).chars().allMatch(c -> c == '*');
    }
}
