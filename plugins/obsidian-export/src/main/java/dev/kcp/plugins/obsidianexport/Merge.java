package dev.kcp.plugins.obsidianexport;

import static java.util.Objects.requireNonNullElse;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import dev.kcp.api.tool.BadInputException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Brings kcp's text into a note that the user may have edited. The user's side always stays. */
final class Merge {
    /** What one side did to the lines that kcp last wrote: which it took out, and what it put before each. */
    private record Edits(BitSet removed, Map<Integer, List<String>> inserted) {
        static Edits of(List<String> written, List<String> lines) {
            var edits = new Edits(new BitSet(), new HashMap<>());
            for (Change change : new MyersDiffWithLinearSpace<String>().computeDiff(written, Page.sums(lines), null)) {
                edits.removed.set(change.startOriginal, change.endOriginal);
                edits.inserted
                        .computeIfAbsent(change.startOriginal, _ -> new ArrayList<>())
                        .addAll(lines.subList(change.startRevised, change.endRevised));
            }
            return edits;
        }

        List<String> before(int line) {
            return inserted.getOrDefault(line, List.of());
        }
    }

    private Merge() {}

    /** The note with the draft in place of what kcp wrote last. */
    static Page update(Page note, Page draft) {
        if (note.written().isEmpty()
                && !(note.body().isEmpty() && note.properties().isEmpty())) {
            throw new BadInputException(
                    "its line <!-- kcp:lines ... --> is gone, so your edits cannot be told apart; delete the note to have it written anew");
        }
        List<String> properties = properties(note, draft, true);
        // A tag of an earlier export stays in the note, and must not pass for the user's.
        List<String> drafted = Page.sums(draft.properties());
        List<String> kept = Page.sums(properties).stream()
                .filter(sum -> note.writtenProperties().contains(sum) && !drafted.contains(sum))
                .toList();
        return new Page(properties, body(note, draft), Page.joined(concat(drafted, kept), Page.sums(draft.body())));
    }

    /** The note with the draft's body after its own. */
    static Page append(Page note, Page draft) {
        return new Page(
                properties(note, draft, false),
                concat(note.body(), draft.body()),
                Page.joined(
                        concat(note.writtenProperties(), Page.sums(draft.properties())).stream()
                                .distinct()
                                .toList(),
                        concat(note.writtenBody(), Page.sums(draft.body()))));
    }

    private static List<String> body(Page note, Page draft) {
        List<String> written = note.writtenBody();
        var users = Edits.of(written, note.body());
        var kcps = Edits.of(written, draft.body());
        var merged = new ArrayList<String>();
        for (int at = 0, inNote = 0; at <= written.size(); at++) {
            merged.addAll(users.before(at));
            inNote += users.before(at).size();
            // Both sides rewrite a link to a note that was renamed.
            if (!kcps.before(at).equals(users.before(at))) {
                merged.addAll(kcps.before(at));
            }
            if (at < written.size() && !users.removed.get(at)) {
                String line = note.body().get(inNote++);
                if (!kcps.removed.get(at)) {
                    merged.add(line);
                }
            }
        }
        return merged;
    }

    /** Key by key, since a key must not stand twice. One that the user changed or deleted stays so. */
    private static List<String> properties(Page note, Page draft, boolean replace) {
        Set<String> written = Set.copyOf(note.writtenProperties());
        Map<String, List<String>> fresh = byKey(draft.properties());
        var merged = new ArrayList<String>();
        byKey(note.properties()).forEach((key, lines) -> {
            List<String> next = requireNonNullElse(fresh.remove(key), List.of());
            boolean untouched = written.containsAll(Page.sums(lines));
            merged.addAll(
                    key.equals("tags")
                            ? withTags(lines, next, written)
                            : replace && untouched && !next.isEmpty() ? next : lines);
        });
        fresh.values().stream()
                .filter(lines -> !written.containsAll(Page.sums(lines)))
                .forEach(merged::addAll);
        return merged;
    }

    /** Tags are only ever added, and only to a list with an item on each line. */
    private static List<String> withTags(List<String> lines, List<String> next, Set<String> written) {
        if (lines.size() < 2 || !lines.get(1).stripLeading().startsWith("- ")) {
            return lines;
        }
        String indent = lines.get(1).substring(0, lines.get(1).indexOf('-'));
        return concat(
                lines,
                next.stream()
                        .filter(item -> !written.contains(Page.sum(item))
                                && !Page.sums(lines).contains(Page.sum(item)))
                        .map(item -> indent + item.strip())
                        .toList());
    }

    /** The lines of each key, with those of its list and any comments after it. */
    private static Map<String, List<String>> byKey(List<String> lines) {
        var keys = new LinkedHashMap<String, List<String>>();
        String key = "";
        for (String line : lines) {
            if (line.contains(":") && " \t-#".indexOf(line.charAt(0)) < 0) {
                key = line.substring(0, line.indexOf(':'))
                        .replaceAll("[\"']", "")
                        .strip();
            }
            keys.computeIfAbsent(key, _ -> new ArrayList<>()).add(line);
        }
        return keys;
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
