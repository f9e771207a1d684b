package dev.kcp.plugins.capture;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Permissions;
import dev.kcp.manifests.Reach;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Refuses, with a {@link BadInputException}, what the agent would refuse or ask about if its own tools did it. */
record PermissionCheck(Permissions permissions, Caller caller) {
    /** Linux takes 128 KB in one argument. */
    private static final int MAX_COMMAND_CHARS = 100_000;

    private static final int MAX_FOLDERS = 16;
    private static final int MAX_PATH_CHARS = 4_096;

    /** A glob with more stars is taken literally, since matching it may take exponential time. */
    private static final int MAX_STARS = 6;

    private static final Pattern TILDE_OR_VARIABLE = Pattern.compile("^~(?=/|$)|\\$\\{?(\\w+)}?");
    private static final Pattern BRACES = Pattern.compile("(?<!\\$)\\{([^{}]++)}");

    void checkRun(String command) {
        if (command.isBlank() || command.length() > MAX_COMMAND_CHARS) {
            throw new BadInputException("a command has 1 to " + Text.count(MAX_COMMAND_CHARS, "character")
                    + "; a longer one belongs in a script");
        }
        permissions.sandbox().ifPresent(source -> {
            throw new BadInputException("not run: the Bash sandbox is on in " + source
                    + ", and kcp would run outside it; the Bash tool can run the command");
        });
        Reach reach = Reach.of(command);
        if (!reach.whole()) {
            throw new BadInputException("not run: commands nest more than " + Reach.MAX_DEPTH
                    + " deep in it, too deep to check against the permission rules");
        }
        List<String> spellings = Stream.concat(
                        Stream.of(command.strip()), reach.invocations().stream().flatMap(PermissionCheck::spellings))
                .toList();
        List<Permissions.Rule> shellRules = permissions.refusing(ToolCall.Kind.SHELL);
        boolean hasReadRules = !permissions.refusing(ToolCall.Kind.READ).isEmpty();
        for (Permissions.Rule rule : shellRules) {
            if (spellings.stream().anyMatch(spelling -> CommandRule.covers(rule.specifier(), spelling))) {
                throw new BadInputException("not run: the command falls under the permission rule " + rule);
            }
        }
        if (reach.feedsAShell() && (hasReadRules || !shellRules.isEmpty())) {
            throw new BadInputException(
                    "not run: a shell in it reads its script from its input, which cannot be checked against the permission rules; give it with -c");
        }
        if (hasReadRules) {
            filesNamedIn(reach).forEach(this::checkRead);
        }
    }

    void checkRead(Path file) {
        permissions.refusingRead(file).ifPresent(rule -> {
            throw new BadInputException(
                    "refused: " + Text.oneLine(file.toString(), 300) + " falls under the permission rule " + rule);
        });
    }

    /** Returns the command as it is written, and without its program's folder. */
    private static Stream<String> spellings(List<String> words) {
        String written = String.join(" ", words);
        return Stream.of(written, written.substring(words.getFirst().lastIndexOf('/') + 1));
    }

    /** Each word that names something on disk, from the caller's folder or from one that the line changes to. */
    private List<Path> filesNamedIn(Reach reach) {
        var folders = new LinkedHashSet<>(List.of(caller.folder()));
        for (List<String> words : reach.invocations()) {
            if (words.getFirst().matches("cd|pushd") && words.size() > 1 && folders.size() < MAX_FOLDERS) {
                folders.addAll(folders.stream()
                        .flatMap(folder -> existing(folder, words.getLast()))
                        .toList());
            }
        }
        return Stream.concat(
                        reach.inputs().stream(),
                        reach.invocations().stream()
                                .flatMap(words -> words.stream().skip(1)))
                .flatMap(word -> Stream.of(word, word.substring(word.indexOf('=') + 1), word.replaceFirst("^@", "")))
                .filter(word -> !word.isEmpty() && word.length() < MAX_PATH_CHARS && word.indexOf('\0') < 0)
                .flatMap(PermissionCheck::alternatives)
                .distinct()
                .flatMap(word -> folders.stream().flatMap(folder -> existing(folder, word)))
                .toList();
    }

    /** Returns the word, and the shell's expansions of its first pair of braces. */
    private static Stream<String> alternatives(String word) {
        Matcher braces = BRACES.matcher(word);
        return Stream.concat(
                        Stream.of(word),
                        braces.find()
                                ? Stream.of(braces.group(1).split(",", -1))
                                        .map(one ->
                                                word.substring(0, braces.start()) + one + word.substring(braces.end()))
                                : Stream.empty())
                .filter(one -> !one.isEmpty());
    }

    private Stream<Path> existing(Path folder, String word) {
        Path named = folder.resolve(TILDE_OR_VARIABLE
                .matcher(word)
                .replaceAll(found -> Matcher.quoteReplacement(caller.environment()
                        .getOrDefault(Objects.requireNonNullElse(found.group(1), "HOME"), found.group()))));
        List<Path> found = List.of(Objects.requireNonNull(named.getRoot()));
        for (Path name : named) {
            found = found.stream()
                    .flatMap(parent -> children(parent, name.toString()))
                    .toList();
        }
        return found.stream().filter(Files::exists);
    }

    /** Expands one name of a path as a shell glob. */
    private static Stream<Path> children(Path parent, String name) {
        if (!name.matches("(?s).*[*?\\[{].*")
                || name.chars().filter(c -> c == '*').count() > MAX_STARS) {
            return Stream.of(parent.resolve(name));
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent, name)) {
            var matching = new ArrayList<>(List.of(parent.resolve(name)));
            entries.forEach(matching::add);
            return matching.stream()
                    .filter(path -> !name.startsWith("*")
                            || !String.valueOf(path.getFileName()).startsWith("."));
        } catch (IOException | PatternSyntaxException _) {
            return Stream.of(parent.resolve(name));
        }
    }
}
