package dev.kcp.runtime.search;

import java.time.Instant;
import dev.kcp.api.search.Reason;
import dev.kcp.runtime.search.analysis.Word;
import java.util.Comparator;
import dev.kcp.runtime.search.query.ParsedQuery;
import java.util.stream.Collectors;
import dev.kcp.runtime.search.analysis.StopWords;
import java.util.HashSet;
import java.util.List;
import dev.kcp.runtime.search.analysis.Analyzer;
import java.util.ArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.regex.Pattern;
import java.util.Set;
import static java.util.stream.Collectors.joining;

/**
 * Lets the last word win. A message supersedes an earlier one of its project if it matches the query nearly as well, and says
 * in English that something was given up which the earlier one names.
 */
record Supersession(ParsedQuery query, Analyzer analyzer) {
    /** Only so many of the best are checked for a later word. */
    private static final int CHECKED = 4;

    /** The share of the earlier message's score that the later one needs. */
    private static final double MIN_SCORE = 0.6;

    private static final String OBJECT = "((?:[^\\s,;:.!?()—]++(?:\\.\\w++)*+ ?){1,4})";

    /** Group 1 holds what was given up. */
    private static final List<Pattern> CHANGES = Stream.of(
                    "\\b(?:instead of|in place of|rather than|no longer|away from|(?:switch|mov|migrat|chang)(?:ed|ing|e)? (?:\\w+ ){0,4}from"
                            + "|(?:replac|revert|reject|abandon|supersed|dropp|remov|retir|scrapp|ditch)(?:ed|ing)|replace|revert|drop|undid|undo|rolled back|roll back"
                            + "|(?:stop(?:ped)?|not|n['’]t) (?:use|using|keep|want)|decided against|gave up(?: on)?|g[eo]t rid of) " + OBJECT,
                    "((?:[^\\s,;:.!?()—]++ ){1,3})(?:is|was|are|were|has been|have been|got) (?:now )?"
                            + "(?:gone|replaced|reverted|rejected|abandoned|superseded|dropped|removed|rolled back|wrong|no longer)\\b")
            .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
            .toList();

    /** Takes candidates with the best first. One that supersedes another moves just before it, and that one is marked. */
    List<Candidate> apply(List<Candidate> candidates) {
        // Whoever names a time asks what was said then.
        if (query.date().isPresent()) {
            return candidates;
        }
        var ordered = new ArrayList<>(candidates);
        for (Candidate earlier : candidates.subList(0, Math.min(CHECKED, candidates.size()))) {
            candidates.stream()
                    .filter(later -> supersedes(later, earlier))
                    .max(Supersession::compareInTime)
                    .ifPresent(later -> overrule(ordered, position(ordered, earlier), position(ordered, later)));
        }
        return ordered;
    }

    private static void overrule(List<Candidate> ordered, int earlierAt, int laterAt) {
        Candidate earlier = ordered.get(earlierAt);
        Candidate later = ordered.get(laterAt);
        ordered.set(earlierAt, new Candidate(earlier.document(), earlier.match(), later));
        if (laterAt > earlierAt) {
            ordered.remove(laterAt);
            ordered.add(earlierAt, later.plus("the last word on the next hit", earlier.score() - later.score()));
        }
    }

    private static int position(List<Candidate> ordered, Candidate wanted) {
        return IntStream.range(0, ordered.size())
                .filter(n -> ordered.get(n).match().id().equals(wanted.match().id())
                        && ordered.get(n).match().passage().equals(wanted.match().passage()))
                .findFirst()
                .orElseThrow();
    }

    private boolean supersedes(Candidate later, Candidate earlier) {
        if (!earlier.role().isMessage()
                || !later.role().isMessage()
                || later.score() < MIN_SCORE * earlier.score()
                || compareInTime(later, earlier) <= 0
                || isSameMessage(earlier, later)
                || !isSameProject(earlier.document().project() + "/", later.document().project() + "/")) {
            return false;
        }
        Set<String> givenUp = givenUp(later);
        if (givenUp.isEmpty()) {
            return false;
        }
        // If both tell of the same change, the later one only repeats it.
        givenUp.removeAll(givenUp(earlier));
        givenUp.retainAll(analyzer.terms(earlier.text()));
        return !givenUp.isEmpty() && coverage(later) >= Math.max(0.5, coverage(earlier));
    }

    private Set<String> givenUp(Candidate message) {
        String text = message.text().replaceAll("[`*]", "");
        return CHANGES.stream()
                .flatMap(change -> change.matcher(text).results())
                .filter(change -> !isAsked(text, change.end()))
                .flatMap(change -> analyzer.words(change.group(1)).stream()
                        .filter(word -> word.kind() == Word.Kind.PLAIN && !StopWords.isGeneral(word.folded()))
                        .limit(2))
                .map(Word::term)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Whether the sentence that goes on at this index is a question. */
    private static boolean isAsked(String text, int from) {
        int end = from;
        while (end < text.length() && ".!?\n".indexOf(text.charAt(end)) < 0) {
            end++;
        }
        return text.startsWith("?", end);
    }

    /** The share of the query's key words that the messages of its exchange have. */
    private double coverage(Candidate message) {
        return query.coverage(analyzer.terms(message.match().reasons().stream()
                .map(Reason::words)
                .filter(words -> !words.equals(query.text()))
                .collect(joining(" "))));
    }

    private static boolean isSameProject(String one, String other) {
        return one.startsWith(other) || other.startsWith(one);
    }

    /** An empty line stands between two messages, and never inside one. */
    private static boolean isSameMessage(Candidate earlier, Candidate later) {
        String text = later.document().text();
        int end = Math.min(later.match().passage().start(), text.length());
        return earlier.document().id().equals(later.document().id())
                && text.indexOf("\n\n", Math.min(earlier.match().passage().start(), end), end) < 0;
    }

    private static int compareInTime(Candidate a, Candidate b) {
        return Comparator.<Candidate, Instant>comparing(one -> one.document().time())
                .thenComparingInt(one -> one.document().id().length())
                .thenComparing(one -> one.document().id())
                .thenComparingInt(one -> one.match().passage().start())
                .compare(a, b);
    }
}
