package dev.kcp.runtime.search;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Role;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.search.analysis.Analyzer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A passage of a message, or else the line of a passage that holds the most of what matched and a few that follow it.
 *
 * @param line the number of the first in the document, from 1
 */
record Snippet(String text, int line, int lastLine) {
    private static final int CHARS = 480;
    private static final int MAX_LINES = 4;
    private static final int MAX_WHOLE_CHARS = 1_200;

    /** A long line is judged in pieces, so that the match is seen wherever it stands. */
    private static final int PIECE = 240;

    private record Piece(int start, int end) {}

    /** Takes what matched, each with its worth, and the size of a snippet that keeps its lines as they are; 0 for the short kind. */
    static Snippet of(String text, IndexStore.Passage passage, List<Reason> reasons, Analyzer analyzer, int size) {
        // The index may be a moment behind a document that was replaced.
        int end = Math.clamp(passage.end(), 0, text.length());
        List<Piece> pieces = pieces(text, Math.clamp(passage.start(), 0, end), end);
        if (pieces.isEmpty()) {
            return new Snippet("", 1, 1);
        }
        int start = pieces.getFirst().start();
        if (size == 0 && passage.role() != Role.TEXT && !passage.role().isWork() && !passage.code()) {
            return whole(text, start, end);
        }
        int first = best(text, pieces, reasons, analyzer);
        if (size > 0 && passage.role() != Role.TEXT) {
            // The passages of a conversation are short, so the snippet goes on into those around it.
            List<Piece> before = pieces(text, Math.min(start, text.lastIndexOf('\n', start - size) + 1), start);
            int after = text.indexOf('\n', end + size);
            return around(
                    text,
                    Stream.of(before, pieces, pieces(text, end, after < 0 ? text.length() : after))
                            .flatMap(List::stream)
                            .toList(),
                    before.size() + first,
                    size);
        }
        if (size > 0) {
            return around(text, pieces, first, size);
        }
        int last = first;
        // What follows a match is more often its answer than what precedes it.
        while (last + 1 < pieces.size()
                && last - first < MAX_LINES - 1
                && pieces.get(last + 1).end() - pieces.get(first).start() <= CHARS) {
            last++;
        }
        while (first > 0
                && pieces.get(first - 1).end() == pieces.get(first).start()
                && pieces.get(last).end() - pieces.get(first - 1).start() <= CHARS) {
            first--;
        }
        int from = pieces.get(first).start();
        int to = pieces.get(last).end();
        String lines = text.substring(from, to)
                .lines()
                .map(line -> Text.oneLine(line, CHARS))
                .filter(line -> !line.isEmpty())
                .collect(joining("\n"));
        return marked(text, from, to, lines);
    }

    /** A passage of whole sentences, without indentation and empty lines. */
    private static Snippet whole(String text, int from, int to) {
        int line = 1 + Text.newlines(text, 0, from);
        return new Snippet(
                Text.abbreviate(text.substring(from, to), MAX_WHOLE_CHARS)
                        .lines()
                        .map(one -> Text.oneLine(one.strip(), MAX_WHOLE_CHARS))
                        .filter(one -> !one.isEmpty())
                        .collect(joining("\n")),
                line,
                line + Text.newlines(text, from, to));
    }

    /** Grows from the best piece, two down for each one up. */
    private static Snippet around(String text, List<Piece> pieces, int best, int size) {
        int first = best;
        int last = best;
        for (int step = 0; ; step++) {
            boolean down = last + 1 < pieces.size()
                    && pieces.get(last + 1).end() - pieces.get(first).start() <= size;
            boolean up =
                    first > 0 && pieces.get(last).end() - pieces.get(first - 1).start() <= size;
            if (up && (!down || step % 3 == 2)) {
                first--;
            } else if (down) {
                last++;
            } else {
                break;
            }
        }
        int from = pieces.get(first).start();
        String lines = Text.truncate(text.substring(from, pieces.get(last).end()), size);
        return marked(text, from, from + lines.length(), lines.lines().collect(joining("\n")));
    }

    private static Snippet marked(String text, int from, int to, String lines) {
        int line = 1 + Text.newlines(text, 0, from);
        return new Snippet(
                (from > 0 && text.charAt(from - 1) != '\n' ? "…" : "")
                        + lines
                        + (to < text.length() && text.charAt(to) != '\n' ? "…" : ""),
                line,
                line + Text.newlines(text, from, to));
    }

    private static List<Piece> pieces(String text, int start, int end) {
        var pieces = new ArrayList<Piece>();
        for (int from = start, to; from < end; from = to < end && text.charAt(to) == '\n' ? to + 1 : to) {
            int newline = text.indexOf('\n', from, end);
            to = newline < 0 ? end : newline;
            if (to - from > PIECE) {
                to = from + PIECE;
                while (to > from + PIECE / 2 && Character.isLetterOrDigit(text.charAt(to - 1))) {
                    to--;
                }
                to -= Character.isLowSurrogate(text.charAt(to)) ? 1 : 0;
            }
            if (!text.substring(from, to).isBlank()) {
                pieces.add(new Piece(from, to));
            }
        }
        return pieces;
    }

    private static int best(String text, List<Piece> pieces, List<Reason> reasons, Analyzer analyzer) {
        var worth = new HashMap<String, Double>();
        reasons.forEach(reason ->
                analyzer.split(reason.words(), word -> worth.merge(word.term(), 1 + reason.score(), Math::max)));
        String[] starts = worth.keySet().stream()
                .map(term -> Text.truncate(term, Math.clamp(term.length() - 1L, 1, 4)))
                .toArray(String[]::new);
        // Where no word matches, a note's text says more than its properties.
        int body = text.startsWith("---\n") ? text.indexOf("\n---\n") + 1 : 0;
        int best = IntStream.range(0, pieces.size())
                .filter(n -> body == 0 || pieces.get(n).start() > body)
                .findFirst()
                .orElse(0);
        double most = 0;
        for (int n = 0; n < pieces.size(); n++) {
            String piece = text.substring(pieces.get(n).start(), pieces.get(n).end());
            var terms = new HashSet<String>();
            analyzer.split(piece, written -> mayMatch(written, starts), word -> {
                terms.add(word.term());
                word.parts().forEach(part -> terms.add(part.term()));
            });
            double sum = 0;
            for (Map.Entry<String, Double> wanted : worth.entrySet()) {
                // The start of a hash is no term of the text.
                sum += terms.contains(wanted.getKey()) ? wanted.getValue() : piece.contains(wanted.getKey()) ? 0.1 : 0;
            }
            if (sum > most) {
                most = sum;
                best = n;
            }
        }
        return best;
    }

    /** Stemming each word would take most of a search's time, and a word of plain letters holds the start of its stem. */
    private static boolean mayMatch(String written, String[] starts) {
        String lower = written.toLowerCase(Locale.ROOT);
        for (int at = 0; at < lower.length(); at++) {
            if (lower.charAt(at) < 'a' || lower.charAt(at) > 'z') {
                return true;
            }
        }
        for (String start : starts) {
            if (lower.contains(start)) {
                return true;
            }
        }
        return false;
    }
}
