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

/**
 * Brings kcp's text into a note that the user may have edited. It is a three-way merge, whose base is the checksums of
 * what kcp last wrote, and in which the user's side always stays.
 */
final class NoteMerge {
    /** What one side did to the lines that kcp last wrote: which it took out, and what it put before each. */
    private record Edits(BitSet removed, Map<Integer, List<String>> inserted) {
        static Edits of(List<String> written, List<String> lines) {
            var edits = new Edits(new BitSet(), new HashMap<>());
            for (Change change :
                    new MyersDiffWithLinearSpace<String>().computeDiff(written, NoteText.checksums(lines), null)) {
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

    private NoteMerge() {}

    /** The note with the draft in place of what kcp wrote last. */
    static NoteText update(NoteText note, NoteText draft) {
        if (note.written().isEmpty()
                && !(note.body().isEmpty() && note.properties().isEmpty())) {
            throw new BadInputException(
                    "its line <!-- kcp:lines ... --> is gone, so your edits cannot be told apart; delete the note to have it written anew");
        }
        List<String> properties = properties(note, draft, true);
        // A tag of an earlier export stays in the note, and must not pass for the user's.
        List<String> drafted = NoteText.checksums(draft.properties());
        List<String> kept = NoteText.checksums(properties).stream()
                .filter(checksum -> note.writtenProperties().contains(checksum) && !drafted.contains(checksum))
                .toList();
        return new NoteText(
                properties,
                body(note, draft),
                NoteText.joinChecksums(concat(drafted, kept), NoteText.checksums(draft.body())));
    }

    /** The note with the draft's body after its own. */
    static NoteText append(NoteText note, NoteText draft) {
        return new NoteText(
                properties(note, draft, false),
                concat(note.body(), draft.body()),
                NoteText.joinChecksums(
                        concat(note.writtenProperties(), NoteText.checksums(draft.properties())).stream()
                                .distinct()
                                .toList(),
                        concat(note.writtenBody(), NoteText.checksums(draft.body()))));
    }

    private static List<String> body(NoteText note, NoteText draft) {
        List<String> written = note.writtenBody();
        var userEdits = Edits.of(written, note.body());
        var kcpEdits = Edits.of(written, draft.body());
        var merged = new ArrayList<String>();
        for (int at = 0, inNote = 0; at <= written.size(); at++) {
            merged.addAll(userEdits.before(at));
            inNote += userEdits.before(at).size();
            // An insertion that both sides made counts once, as when both mend a link to a renamed note.
            if (!kcpEdits.before(at).equals(userEdits.before(at))) {
                merged.addAll(kcpEdits.before(at));
            }
            if (at < written.size() && !userEdits.removed.get(at)) {
                String line = note.body().get(inNote++);
                if (!kcpEdits.removed.get(at)) {
                    merged.add(line);
                }
            }
        }
        return merged;
    }

    /**
     * Merges the properties key by key, since a key must not stand twice. The user's change or deletion of one stays.
     */
    private static List<String> properties(NoteText note, NoteText draft, boolean replace) {
        Set<String> written = Set.copyOf(note.writtenProperties());
        Map<String, List<String>> fresh = byKey(draft.properties());
        var merged = new ArrayList<String>();
        byKey(note.properties()).forEach((key, lines) -> {
            List<String> next = requireNonNullElse(fresh.remove(key), List.of());
            boolean untouched = written.containsAll(NoteText.checksums(lines));
            merged.addAll(
                    key.equals("tags")
                            ? withTags(lines, next, written)
                            : replace && untouched && !next.isEmpty() ? next : lines);
        });
        fresh.values().stream()
                .filter(lines -> !written.containsAll(NoteText.checksums(lines)))
                .forEach(merged::addAll);
        return merged;
    }

    /** Adds the new tags, if the list has an item on each line. No tag is removed. */
    private static List<String> withTags(List<String> lines, List<String> next, Set<String> written) {
        if (lines.size() < 2 || !lines.get(1).stripLeading().startsWith("- ")) {
            return lines;
        }
        String indent = lines.get(1).substring(0, lines.get(1).indexOf('-'));
        return concat(
                lines,
                next.stream()
                        .filter(item -> !written.contains(NoteText.checksum(item))
                                && !NoteText.checksums(lines).contains(NoteText.checksum(item)))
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
