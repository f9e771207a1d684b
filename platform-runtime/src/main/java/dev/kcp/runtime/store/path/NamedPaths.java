package dev.kcp.runtime.store.path;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.hook.ToolCall;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The paths that a tool call names, to be held against lists of what must not be stored or shown. They are absolute, and
 * need not exist. A shell line is read as text: nothing is run.
 */
public final class NamedPaths {
    /** How surely a call shows what a path holds. */
    private enum Use {
        NAMED,
        OPENED,
        READ
    }

    // The customary names of arguments, in agents' tools and in MCP servers.
    private static final Pattern PATH_ARGUMENT = Pattern.compile("(?i).*(path|file|dir|directory|folder)s?");
    private static final Pattern FOLDER_ARGUMENT = Pattern.compile("(?i)cwd");
    private static final Pattern COMMAND_ARGUMENT = Pattern.compile("command|cmd");
    private static final Pattern CODE_ARGUMENT = Pattern.compile("code|script");
    private static final Pattern GLOB_ARGUMENT = Pattern.compile("pattern|glob");

    private static final Pattern HOME = Pattern.compile("^(?:~|\\$HOME|\\$\\{HOME})(?:/+|$)");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w++)}?");
    private static final Pattern ASSIGNMENT = Pattern.compile("(\\w++)=(.+)");
    private static final Pattern STRING_IN_CODE = Pattern.compile("['\"]([^'\"\\n]{1,1000}+)['\"]");
    private static final String TOP = "KCP_TOP";
    private static final int MAX_LENGTH = 4_096;
    private static final int MAX_NESTING = 4;
    private static final int MAX_FOLDERS = 16;
    private static final int MAX_VALUES = 50;

    private final Path userHome;
    private final Path start;
    private final Deque<Path> folders = new ArrayDeque<>();
    private final Map<String, List<String>> variables = new HashMap<>();
    private final Map<Path, Use> found = new LinkedHashMap<>();
    private final Set<Path> searched = new LinkedHashSet<>();
    private @Nullable Path top;

    private NamedPaths(Path folder, Path userHome) {
        this.userHome = userHome;
        start = folder;
        folders.add(folder);
    }

    /**
     * Reads the call's kind and subject, and then its arguments by their customary names, since a tool of any kind may
     * name more paths than its subject, or run a command.
     *
     * @param folder where the call was made; a working directory among the arguments names one or more others
     */
    public static NamedPaths of(ToolCall call, Path folder, Path userHome) {
        var paths = new NamedPaths(folder, userHome);
        var arguments = new HashMap<>(call.input());
        call.input().forEach((name, value) -> {
            if (FOLDER_ARGUMENT.matcher(name).matches()) {
                paths.addArgument(name, value);
                arguments.remove(name);
            }
        });
        switch (call.kind()) {
            case SHELL -> {
                paths.addLine(call.subject(), 0);
                arguments.values().remove(call.subject());
            }
            case READ, EDIT -> paths.add(call.subject(), Use.READ);
            default -> paths.addIfAbsolute(call.subject());
        }
        arguments.forEach(paths::addArgument);
        return paths;
    }

    /** A path as a person types it, which may begin with the home folder as a shell writes it. */
    public static Path resolve(String given, Path folder, Path userHome) {
        Matcher home = HOME.matcher(given);
        return (home.find() ? userHome.resolve(given.substring(home.end())) : folder.resolve(given)).normalize();
    }

    public Stream<Path> all() {
        return usedAs(Use.NAMED);
    }

    /** Those that a program is given which may print them. */
    public Stream<Path> opened() {
        return usedAs(Use.OPENED);
    }

    /** Those whose content the call surely shows: all that a tool is given, and in a shell line those of {@code cat} and its like. */
    public Stream<Path> read() {
        return usedAs(Use.READ);
    }

    /** The folders from anywhere below which files are printed without their names, as by {@code find -exec cat}. */
    public Set<Path> searched() {
        return searched;
    }

    /** What a name in the call's output may mean. git prints names from the top of the repository. */
    public List<Path> meaningsInOutput(String name) {
        return isPath(name)
                ? Stream.concat(meanings(name), Stream.of(top().resolve(name).normalize()))
                        .distinct()
                        .toList()
                : List.of();
    }

    private Stream<Path> usedAs(Use least) {
        return found.keySet().stream()
                .filter(path -> found.getOrDefault(path, Use.NAMED).compareTo(least) >= 0);
    }

    private void addArgument(String name, Object value) {
        switch (value) {
            case String line when COMMAND_ARGUMENT.matcher(name).matches() -> addLine(line, 0);
            case String code when CODE_ARGUMENT.matcher(name).matches() -> addScript(code, 0);
            case String folder when FOLDER_ARGUMENT.matcher(name).matches() -> enter(folder);
            case String path when PATH_ARGUMENT.matcher(name).matches() -> add(path, Use.READ);
            case String glob when GLOB_ARGUMENT.matcher(name).matches() -> addIfAbsolute(glob);
            case List<?> items -> items.stream().filter(Objects::nonNull).forEach(item -> addArgument(name, item));
            case Map<?, ?> fields ->
                fields.forEach((field, inner) -> addArgument(String.valueOf(field), requireNonNullElse(inner, "")));
            default -> {}
        }
    }

    /** A pattern or an address is a path only if it is an absolute one. */
    private void addIfAbsolute(String text) {
        if (text.startsWith("/")) {
            add(text, Use.READ);
        }
    }

    private void addLine(String line, int depth) {
        List<String> before = List.of();
        for (SimpleCommand command : SimpleCommand.parse(
                line.replace("$(git rev-parse --show-toplevel)", "$" + TOP).replace("$(pwd)", "$PWD"))) {
            List<String> operands = expand(command.operands());
            addCommand(command, operands, depth);
            if (command.readsFoundFiles()) {
                for (String word : command.prefix().contains("xargs") ? before : operands) {
                    add(word, Use.READ);
                    meanings(word).forEach(searched::add);
                }
            }
            before = operands;
        }
        // The strings in a here-document are those of a script.
        if (line.contains("<<")) {
            addStrings(line.substring(line.indexOf("<<")));
        }
    }

    private void addCommand(SimpleCommand command, List<String> operands, int depth) {
        for (String word : command.prefix()) {
            Matcher assignment = ASSIGNMENT.matcher(word);
            if (assignment.matches()) {
                List<String> values = expand(List.of(assignment.group(2)));
                variables.put(assignment.group(1), values);
                values.stream().filter(value -> value.indexOf('/') >= 0).forEach(value -> add(value, Use.NAMED));
            }
        }
        List<String> call = command.call();
        if (command.program().equals("for") && call.size() > 2) {
            variables.put(call.get(1), expand(call.subList(3, call.size())));
            return;
        }
        expand(call.stream()
                        .limit(1)
                        .filter(program -> program.indexOf('/') >= 0)
                        .toList())
                .forEach(program -> add(program, Use.NAMED));
        expand(command.inputs()).forEach(file -> add(file, Use.READ));
        expand(command.outputs()).forEach(file -> add(file, Use.NAMED));
        int option = command.isReader() && !command.program().equals("git") ? -1 : call.indexOf("-C");
        if (option > 0 && option + 1 < call.size()) {
            expand(List.of(call.get(option + 1))).forEach(this::enter);
        }
        Use use = command.isReader() ? Use.READ : command.mayPrintFiles() ? Use.OPENED : Use.NAMED;
        operands.forEach(operand -> add(operand, use));
        if (command.program().matches("cd|pushd")) {
            operands.forEach(this::enter);
        }
        if (depth < MAX_NESTING) {
            command.scripts().forEach(script -> addScript(script, depth + 1));
        }
    }

    private void addScript(String script, int depth) {
        addLine(script, depth);
        addStrings(script);
    }

    private void addStrings(String code) {
        STRING_IN_CODE
                .matcher(code)
                .results()
                .map(string -> string.group(1))
                .filter(string -> string.indexOf('/') >= 0 || string.indexOf('.') >= 0)
                .forEach(string -> add(string, Use.OPENED));
    }

    /** A variable of a loop has several values, and so a word with one in it has too. */
    private List<String> expand(List<String> words) {
        return words.stream()
                .filter(word -> word.length() <= MAX_LENGTH)
                .flatMap(word -> substitute(word, 0, MAX_NESTING))
                .filter(word -> word.length() <= MAX_LENGTH)
                .flatMap(word -> Wildcards.alternatives(word).stream())
                .toList();
    }

    private Stream<String> substitute(String word, int from, int variablesLeft) {
        Matcher use = VARIABLE.matcher(word);
        if (variablesLeft == 0 || !use.find(from)) {
            return Stream.of(word);
        }
        List<String> values = switch (use.group(1)) {
            case "HOME" -> List.of(userHome.toString());
            case "PWD" -> List.of(folders.getLast().toString());
            case TOP -> List.of(top().toString());
            case String name -> variables.getOrDefault(name, List.of(use.group()));
        };
        String head = word.substring(0, use.start());
        String tail = word.substring(use.end());
        return values.stream()
                .limit(MAX_VALUES)
                .flatMap(value -> substitute(head + value + tail, head.length() + value.length(), variablesLeft - 1))
                .limit(MAX_VALUES);
    }

    /** Colons divide a search path, a container's mount, and git's REVISION:PATH. */
    private void add(String word, Use use) {
        Stream.concat(
                        Stream.of(word),
                        word.indexOf(':') < 0
                                ? Stream.empty()
                                : Stream.of(word.replace("file://", "").split(":", -1)))
                .flatMap(this::meanings)
                .flatMap(path -> Stream.concat(Stream.of(path), Wildcards.matching(path).stream()))
                .forEach(path -> found.merge(path, use, (one, other) -> one.compareTo(other) > 0 ? one : other));
    }

    /** A {@code cd} may be in a subshell, or fail, so a name counts from each folder that the call was in. */
    private Stream<Path> meanings(String name) {
        return isPath(name)
                ? folders.stream()
                        .map(folder -> resolve(name, folder, userHome))
                        .distinct()
                : Stream.empty();
    }

    private void enter(String word) {
        if (isPath(word)) {
            Path folder = resolve(word, folders.getLast(), userHome);
            found.putIfAbsent(folder, Use.NAMED);
            folders.addLast(Wildcards.matching(folder).stream().findFirst().orElse(folder));
        }
        if (folders.size() > MAX_FOLDERS) {
            folders.removeFirst();
        }
    }

    private Path top() {
        if (top == null) {
            top = Stream.iterate(start, above -> above != null, Path::getParent)
                    .filter(above -> above.resolve(".git").toFile().exists())
                    .findFirst()
                    .orElse(start);
        }
        return top;
    }

    private static boolean isPath(String name) {
        return !name.isEmpty()
                && name.length() <= MAX_LENGTH
                && name.codePoints().noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE);
    }
}
