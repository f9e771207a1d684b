package dev.kcp.runtime.search;

import dev.kcp.api.search.Role;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.analysis.StopWords;
import dev.kcp.runtime.search.analysis.Word;
import dev.kcp.runtime.search.query.ParsedQuery;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lets the last word win. A message supersedes an earlier one of its project if it matches the query nearly as well, and says
 * in English that something was given up which the earlier one names, or that something else holds now.
 */
final class Supersession {
    /** Only so many of the best are checked for a later word. */
    private static final int CHECKED = 4;

    /** The share of the earlier message's score that the later one needs. */
    private static final double MIN_SCORE = 0.6;

    private static final Pattern AS_OF_NOW =
            Pattern.compile("(?i)\\b(?:now|actually|instead|changed|raised|lowered)\\b");

    private final ParsedQuery query;
    private final Analyzer analyzer;
    private final IdentityHashMap<Candidate, List<ChangeStatement>> changes = new IdentityHashMap<>();

    Supersession(ParsedQuery query, Analyzer analyzer) {
        this.query = query;
        this.analyzer = analyzer;
    }

    /** Takes candidates with the best first. One that is superseded is marked, and the later one moves just before it unless the query is about a past time. */
    List<Candidate> apply(List<Candidate> candidates) {

        var ordered = new ArrayList<>(candidates);
        for (Candidate earlier : candidates.subList(0, Math.min(CHECKED, candidates.size()))) {
            candidates.stream()
                    .filter(later -> supersedes(later, earlier))
                    .max(Supersession::compareInTime)
                    .ifPresent(later -> overrule(ordered, position(ordered, earlier), position(ordered, later)));
        }
        return ordered;
    }

    private void overrule(List<Candidate> ordered, int earlierAt, int laterAt) {
        Candidate earlier = ordered.get(earlierAt);
        Candidate later = ordered.get(laterAt);
        ordered.set(earlierAt, earlier.overruledBy(later));
        if (laterAt > earlierAt && !query.isAboutThePast()) {
            ordered.remove(laterAt);
            ordered.add(earlierAt, later.plus("the last word on the next hit", earlier.score() - later.score()));
        }
    }

    private static int position(List<Candidate> ordered, Candidate wanted) {
        return IntStream.range(0, ordered.size())
                .filter(n -> ordered.get(n).match().id().equals(wanted.match().id())
                        && ordered.get(n)
                                .match()
                                .passage()
                                .equals(wanted.match().passage()))
                .findFirst()
                .orElseThrow();
    }

    private boolean supersedes(Candidate later, Candidate earlier) {
        if (!earlier.role().isMessage()
                || !later.role().isMessage()
                || later.score() < MIN_SCORE * earlier.score()
                || compareInTime(later, earlier) <= 0
                || isSameMessage(earlier, later)
                || !isSameProject(
                        earlier.document().project() + "/", later.document().project() + "/")) {
            return false;
        }
        double coverage = coverage(later);
        if (coverage < Math.max(0.5, coverage(earlier))) {
            return false;
        }
        return restates(later, earlier)
                || changes(later).stream().anyMatch(change -> overrules(change, coverage, earlier));
    }

    private boolean overrules(ChangeStatement change, double coverage, Candidate earlier) {
        Set<String> said = analyzer.terms(earlier.text());
        double inSentence = query.coverage(analyzer.terms(change.sentence()));
        if (change.isAdoption()) {
            return inSentence > 0.5
                    && query.coverage(said) >= 0.5
                    && earlier.role() == Role.ANSWER
                    && Collections.disjoint(said, change.object());
        }
        // If both tell of the same change, the later one only repeats it.
        return said.containsAll(change.object())
                && (coverage == 1 || inSentence > 0)
                && changes(earlier).stream()
                        .allMatch(told -> told.isAdoption() || Collections.disjoint(told.object(), change.object()));
    }

    /** Whether a sentence about the query's subject is said again with another name or number, as what holds now. */
    private boolean restates(Candidate later, Candidate earlier) {
        return AS_OF_NOW.matcher(later.text()).find()
                && statements(later)
                        .filter(sentence -> AS_OF_NOW.matcher(sentence).find())
                        .anyMatch(now -> statements(earlier).anyMatch(then -> differInValue(then, now)));
    }

    /** A word just before a key word tells one subject from another, as in "the billing worker", and is no value. */
    private boolean differInValue(String then, String now) {
        Set<String> gone = details(then);
        Set<String> added = details(now);
        gone.removeAll(details(now));
        added.removeAll(details(then));

        return gone.size() == 1
                && (added.size() == 1 || added.size() == 2)
                && !(qualifiesKeyWord(then, gone) && qualifiesKeyWord(now, added));
    }

    private boolean qualifiesKeyWord(String sentence, Set<String> terms) {
        List<Word> words = analyzer.words(sentence);
        return IntStream.range(1, words.size())
                .anyMatch(n -> terms.contains(words.get(n - 1).term())
                        && !Character.isDigit(words.get(n - 1).folded().charAt(0))
                        && query.coverage(Set.of(words.get(n).term())) > 0);
    }

    /** Its sentences that have all of the query's key words. */
    private Stream<String> statements(Candidate message) {
        return ChangeStatement.assertions(message.text())
                .filter(sentence -> query.coverage(analyzer.terms(sentence)) == 1);
    }

    private Set<String> details(String sentence) {
        return analyzer.words(sentence).stream()
                .filter(word -> !StopWords.isGeneral(word.folded()))
                .map(Word::term)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private List<ChangeStatement> changes(Candidate message) {
        return changes.computeIfAbsent(
                message, _ -> ChangeStatement.in(message.text(), message.role() == Role.PROMPT, analyzer));
    }

    /** The share of the query's key words that the messages of its exchange have. */
    private double coverage(Candidate message) {
        return query.coverage(query.matchedTerms(message.match().reasons(), analyzer));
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
