package dev.kcp.plugins.outputfilter.digest;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.text.Text;
import dev.kcp.plugins.outputfilter.policy.FilterInput;
import dev.kcp.plugins.outputfilter.text.Lines;
import dev.kcp.plugins.outputfilter.text.Terminal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Shortens the results of a search through files, so that each file keeps its first matches and the places of the others. */
public final class SearchResults {
    private static final int MAX_LINE_LENGTH = 240;
    private static final int MAX_KEPT_PER_FILE = 300;
    private static final int PLACES_PER_FILE = 100;
    private static final int MAX_FILES = 20_000;
    private static final int MAX_KEPT = 100_000;
    private static final int MARKER_CHARS = 8;
    private static final int MAX_PLACELESS = 1_000;

    /** Such as "grep: x: Permission denied", which must not be hidden behind a file's matches. */
    private static final MatchLocation NOWHERE = new MatchLocation("(other lines)", 0);

    /** A line of the results. It has a number if it is a match, and the search gives numbers. */
    private record Hit(String text, boolean matches, int number) {}

    /** The first lines of a file's results, and how many matches there are in all. */
    private static final class Found {
        final List<Hit> hits = new ArrayList<>();
        int matches;
    }

    private final Map<String, Found> files = new LinkedHashMap<>();
    private int kept;
    private int matches;
    private int placeless;
    private int lastNumber;

    private SearchResults() {}

    public static Optional<String> digest(FilterInput input) {
        if (!(input.kind() == ToolCall.Kind.SEARCH || input.sources().searches())
                || !input.isUntouched()
                || (input.isAnswer() && !input.overflows())
                || input.isAbridged()) {
            return Optional.empty();
        }
        // Whoever asks for the lines around the matches wants to read, and gets more room.
        boolean context = input.text().contains("\n--\n");
        var results = new SearchResults();
        return input.text().length() > (context ? 4 : 2) * input.size() && results.read(input.text(), context)
                ? Optional.of(results.render(
                                context && !input.isAnswer() ? input.room(input.size() * 3 / 2) : input.digestRoom()))
                        .filter(input::isWorthIt)
                : Optional.empty();
    }

    /** Returns whether nearly all results name their place. */
    private boolean read(String text, boolean context) {
        var hunk = new ArrayList<String>();
        for (int at = 0; at < text.length() && placeless < MAX_PLACELESS; ) {
            int end = Lines.end(text, at);
            String line = Terminal.clip(Terminal.render(text.substring(at, end)), MAX_LINE_LENGTH);
            at = end + 1;
            if (!line.equals("--") && !line.isBlank()) {
                hunk.add(line);
            }
            if (!hunk.isEmpty() && (!context || line.equals("--") || at >= text.length() || hunk.size() > MAX_KEPT)) {
                add(hunk);
                hunk.clear();
            }
        }
        return placeless < MAX_PLACELESS && placeless * 10 < matches;
    }

    /** The lines of a hunk are of one file, and each begins with its name. */
    private void add(List<String> hunk) {
        String file = hunk.stream()
                .map(MatchLocation::of)
                .flatMap(Stream::ofNullable)
                .map(MatchLocation::file)
                .filter(name ->
                        hunk.getFirst().startsWith(name) && hunk.getLast().startsWith(name))
                .findFirst()
                .orElse(NOWHERE.file());
        Found found = files.computeIfAbsent(files.size() < MAX_FILES ? file : "(further files)", _ -> new Found());
        for (String line : hunk) {
            MatchLocation place = file.equals(NOWHERE.file()) ? NOWHERE : MatchLocation.of(line);
            boolean match = place != null && place.file().equals(file);
            int number = place != null && match ? place.line() : 0;
            // Numbers that do not rise are the hours of a log.
            if (NOWHERE.equals(place) || (match && file.isEmpty() && number <= lastNumber)) {
                placeless++;
            }
            lastNumber = match && file.isEmpty() ? number : lastNumber;
            matches += match ? 1 : 0;
            found.matches += match ? 1 : 0;
            if (found.hits.size() < MAX_KEPT_PER_FILE && kept++ < MAX_KEPT) {
                found.hits.add(new Hit(line, match, number));
            }
        }
    }

    private String render(int budget) {
        int each = MAX_KEPT_PER_FILE;
        while (each > 1 && size(each) > budget - 100) {
            each = each * 7 / 8;
        }
        var notes = new DigestWriter(budget);
        boolean allFit = size(each) <= budget - 100;
        notes.always(matches + " matching lines" + (files.size() > 1 ? " in " + files.size() + " files" : "")
                + "; the first results of " + (allFit ? "each file" : "the first files") + " are shown");
        var others = new ArrayList<String>();
        for (Map.Entry<String, Found> file : files.entrySet()) {
            if (!allFit && notes.room() < budget / 2 && !file.getKey().startsWith("(")) {
                others.add(file.getKey() + " (" + file.getValue().matches + ")");
            } else {
                write(file.getKey(), file.getValue(), each, notes);
            }
        }
        if (!others.isEmpty()) {
            notes.always(Text.count(others.size(), "more file") + ": " + DigestWriter.list(others, notes.room() - 60));
        }
        return notes.toString();
    }

    /** A file's further results are shown where their marker would be as long. */
    private void write(String file, Found found, int each, DigestWriter notes) {
        List<Hit> first = first(found, each);
        Optional<String> rest = rest(file, found, each);
        boolean allHeld = found.hits.stream().filter(Hit::matches).count() == found.matches;
        boolean whole =
                allHeld && chars(found.hits) - chars(first) <= rest.orElse("").length() + MARKER_CHARS;
        (whole ? found.hits : first).forEach(hit -> notes.line(hit.text()));
        rest.filter(_ -> !whole).ifPresent(notes::note);
    }

    private static int chars(List<Hit> hits) {
        return hits.stream().mapToInt(hit -> hit.text().length() + 1).sum();
    }

    /** So many lines, or, where they are all before the first match, that match. */
    private static List<Hit> first(Found found, int count) {
        List<Hit> first = found.hits.subList(0, Math.min(count, found.hits.size()));
        return first.stream().anyMatch(Hit::matches)
                ? first
                : found.hits.stream().filter(Hit::matches).limit(1).toList();
    }

    private Optional<String> rest(String file, Found found, int count) {
        long shown = first(found, count).stream().filter(Hit::matches).count();
        if (shown == found.matches) {
            return found.hits.size() > count
                    ? Optional.of("more lines around the matches" + (file.isEmpty() ? "" : " in " + file))
                    : Optional.empty();
        }
        List<String> numbers = found.hits.stream()
                .filter(Hit::matches)
                .skip(shown)
                .filter(hit -> hit.number() > 0)
                .map(hit -> Integer.toString(hit.number()))
                .toList();
        String places = DigestWriter.list(numbers, files.size() > 1 ? PLACES_PER_FILE : 4 * PLACES_PER_FILE)
                .replaceFirst(", \\+\\d+ more$", "");
        return Optional.of((found.matches - shown) + " more" + (file.isEmpty() ? "" : " in " + file)
                + (numbers.isEmpty() ? "" : ", the next at lines " + places));
    }

    /** The size of the digest with so many lines of each file, counted only as far as any budget goes. */
    private long size(int each) {
        return files.entrySet().stream()
                .limit(MAX_KEPT_PER_FILE * 2)
                .mapToLong(file -> first(file.getValue(), each).stream()
                                .mapToLong(hit -> hit.text().length() + 1)
                                .sum()
                        + rest(file.getKey(), file.getValue(), each)
                                .map(note -> note.length() + MARKER_CHARS)
                                .orElse(0))
                .sum();
    }
}
