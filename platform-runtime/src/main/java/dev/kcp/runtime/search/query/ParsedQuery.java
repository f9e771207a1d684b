package dev.kcp.runtime.search.query;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.search.Reason;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.analysis.StopWords;
import dev.kcp.runtime.search.analysis.Word;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What ranking needs to know of a query's text.
 *
 * @param dateTerms the terms of the words that name a time, unless the query has no others
 * @param keyWords the words that name its subject, each once
 */
public record ParsedQuery(
        String text, QueryIntent intent, LocalDate today, DateHint date, Set<String> dateTerms, List<Word> keyWords) {
    private static final int MAX_CHARS = 2_000;

    /** The "doesn" of "doesn't" is no word. */
    private static final Pattern NEGATED_VERB = Pattern.compile("(?i)\\b\\p{L}+n['’]t\\b");

    public static ParsedQuery of(String query, InstantSource clock) {
        var analyzer = new Analyzer();
        QueryIntent intent = QueryIntent.of(query);
        LocalDate today = LocalDate.ofInstant(clock.instant(), Times.zone());
        DateHint date = DateHint.of(query, today);
        Set<String> dateTerms = analyzer.terms(date.words());
        var terms = new HashSet<>(dateTerms);
        List<Word> words = analyzer.words(
                NEGATED_VERB.matcher(Text.truncate(query, MAX_CHARS)).replaceAll(""));
        List<Word> keyWords = words.stream()
                .filter(word ->
                        word.kind() == Word.Kind.PLAIN && !StopWords.isGeneral(word.folded()) && terms.add(word.term()))
                .toList();
        return new ParsedQuery(query, intent, today, date, keyWords.isEmpty() ? Set.of() : dateTerms, keyWords);
    }

    /** The terms that a match has, by its reasons. One that only vouches for a paraphrase of the whole query is left out. */
    public Set<String> matchedTerms(List<Reason> reasons, Analyzer analyzer) {
        return analyzer.terms(reasons.stream()
                .map(Reason::words)
                .filter(words -> !words.equals(text) || !text.contains(" "))
                .collect(joining(" ")));
    }

    /** Whether it names a time that has ended, and so asks what held then. */
    public boolean isAboutThePast() {
        return date.isPresent() && date.nearness(today) < 1;
    }

    /** The latest time that has begun and that the query names, if it is a question that names nothing else. */
    public Optional<DateHint.Period> onlyPeriod() {
        return date.periods().stream()
                .filter(period -> intent.isQuestion()
                        && keyWords.isEmpty()
                        && !period.first().isAfter(today))
                .findFirst();
    }

    /** The share of the key words that are among these terms; 0 if there are no key words. */
    public double coverage(Set<String> terms) {
        return keyWords.stream().filter(word -> terms.contains(word.term())).count()
                / (double) Math.max(1, keyWords.size());
    }
}
