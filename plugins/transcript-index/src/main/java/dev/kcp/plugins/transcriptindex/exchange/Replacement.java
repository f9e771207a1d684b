package dev.kcp.plugins.transcriptindex.exchange;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Text that a call put into a file, in place of other text. */
record Replacement(String before, String after) {
    private static final Pattern ARGUMENT = Pattern.compile("(?m)^(old_string|new_string|content|new_source): ?");
    private static final Pattern PATCHED_FILE = Pattern.compile("(?m)^\\*\\*\\* (?:Add|Update|Delete) File: (.+)$");
    private static final Pattern BETWEEN_HUNKS = Pattern.compile("(?m)^(?:@@|\\*\\*\\* ).*$");

    /**
     * What a stored call did to a file; empty if it is no edit of that file.
     *
     * @param arguments the file, and each other argument after its name; or a patch
     * @param known what the file held before, as far as the conversation shows
     */
    static List<Replacement> of(String arguments, Predicate<String> isFile, String known) {
        if (arguments.stripLeading().startsWith("*** Begin Patch")) {
            return ofPatch(arguments, isFile);
        }
        if (!isFile.test(arguments.lines().findFirst().orElse(""))) {
            return List.of();
        }
        var found = new ArrayList<Replacement>();
        List<MatchResult> names = ARGUMENT.matcher(arguments).results().toList();
        if (!names.isEmpty() && !names.getFirst().group(1).endsWith("_string")) {
            return List.of(
                    new Replacement(known, arguments.substring(names.getFirst().end())));
        }
        // The two strings alternate, so a name out of turn is a line of the file's own.
        var strings = new ArrayList<MatchResult>();
        for (MatchResult name : names) {
            if (name.group(1).endsWith("_string")
                    && (strings.isEmpty()
                            || !name.group(1).equals(strings.getLast().group(1)))) {
                strings.add(name);
            }
        }
        for (int at = 0; at + 1 < strings.size(); at += 2) {
            String first = arguments.substring(
                    strings.get(at).end(), strings.get(at + 1).start() - 1);
            String second = arguments.substring(
                    strings.get(at + 1).end(),
                    at + 2 < strings.size() ? strings.get(at + 2).start() - 1 : arguments.length());
            found.add(
                    strings.get(at).group(1).equals("old_string")
                            ? new Replacement(first, second)
                            : new Replacement(second, first));
        }
        return found;
    }

    /**
     * Likewise for a tool that patches. Its call has a patch, or else each file's path on a line, followed by a unified
     * diff or by the file's whole text.
     *
     * @param isAnyFile whether a line is the path of one of the call's files
     */
    static List<Replacement> ofPatchTool(
            String arguments, Predicate<String> isFile, Predicate<String> isAnyFile, String known) {
        if (!isAnyFile.test(arguments.lines().findFirst().orElse(""))) {
            return ofPatch(arguments, isFile);
        }
        List<String> section =
                arguments.lines().dropWhile(isAnyFile.and(isFile).negate()).toList();
        if (section.isEmpty()) {
            return List.of();
        }
        String change = section.stream().skip(1).takeWhile(isAnyFile.negate()).collect(joining("\n"));
        return change.startsWith("@@") ? ofHunks(change).toList() : List.of(new Replacement(known, change));
    }

    /** The file's text after this, from what was known of it before. */
    String appliedTo(String known) {
        return before.isEmpty() || before.equals(known) ? after : known.replace(before, after);
    }

    private static List<Replacement> ofPatch(String patch, Predicate<String> isFile) {
        List<MatchResult> files = PATCHED_FILE.matcher(patch).results().toList();
        return IntStream.range(0, files.size())
                .filter(at -> isFile.test(files.get(at).group(1).strip()))
                .mapToObj(at -> patch.substring(
                        files.get(at).end(),
                        at + 1 < files.size() ? files.get(at + 1).start() : patch.length()))
                .flatMap(Replacement::ofHunks)
                .toList();
    }

    private static Stream<Replacement> ofHunks(String hunks) {
        return BETWEEN_HUNKS
                .splitAsStream(hunks)
                .filter(hunk -> !hunk.isBlank())
                .map(hunk -> new Replacement(side(hunk, '+'), side(hunk, '-')));
    }

    private static String side(String hunk, char without) {
        return hunk.lines()
                .filter(line -> !line.isEmpty() && line.charAt(0) != without)
                .map(line -> line.substring(1))
                .collect(joining("\n"));
    }
}
