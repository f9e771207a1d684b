package dev.kcp.runtime.search.keyword;

import static java.util.stream.Collectors.joining;

import dev.kcp.runtime.search.analysis.Word;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Expands a clause into what else it may have meant: prefixes, substrings, parts and typos. */
record QueryExpansion(Vocabulary vocabulary) {
    private static final double APART = 0.8;
    private static final double INSIDE = 0.5;
    private static final double TYPO = 0.5;
    private static final int MIN_TYPO_LENGTH = 4;
    private static final int MAX_PAIRS = 32;
    private static final int MAX_NAMED = 3;

    /** The first thing to ask for. A prefix is also looked up as it was typed, since stems are shorter than words. */
    TermQuery first(Clause clause) {
        if (clause.kind() != Clause.Kind.PREFIX) {
            return TermQuery.exact(clause);
        }
        String prefix = clause.words().getLast().folded();
        String before = clause.terms().stream()
                .limit(clause.words().size() - 1L)
                .map(term -> term + " ")
                .collect(joining());
        List<Vocabulary.Known> words = vocabulary.beginning(prefix);
        // The index would merge a large share of all its terms for one or two letters.
        Stream<String> open =
                Stream.of('"' + before + prefix + '"' + (prefix.length() < Vocabulary.MIN_LENGTH ? "" : "*"));
        return new TermQuery(
                clause.typed() + "*",
                clause.folded() + " " + list(words),
                Stream.concat(open, words.stream().map(known -> '"' + before + known.term() + '"'))
                        .distinct()
                        .collect(joining(" OR ", "(", ")")),
                "",
                1);
    }

    /** What to ask for when the clause itself is not found. */
    List<TermQuery> instead(Clause clause) {
        return switch (clause.kind()) {
            case PHRASE, PREFIX -> List.of();
            case COMPOUND -> List.of(apart(clause, clause.words()));
            case UNSPACED -> pairs(clause.words());
            case WORD -> {
                List<Word> parts = clause.words().getFirst().parts();
                Optional<TermQuery> inside = inside(clause);
                yield Stream.of(
                                parts.isEmpty() ? Optional.<TermQuery>empty() : Optional.of(apart(clause, parts)),
                                inside,
                                typo(clause, inside.map(TermQuery::expression).orElse("")))
                        .flatMap(Optional::stream)
                        .toList();
            }
        };
    }

    /** The longer words that hold the clause's one word. */
    Optional<TermQuery> inside(Clause clause) {
        Word word = clause.words().getFirst();
        if (clause.kind() != Clause.Kind.WORD
                || word.kind() != Word.Kind.PLAIN
                || word.folded().length() < Vocabulary.MIN_LENGTH
                || !word.folded().codePoints().allMatch(Character::isLetterOrDigit)) {
            return Optional.empty();
        }
        List<Vocabulary.Known> longer = Stream.concat(
                        vocabulary.beginning(word.folded()).stream(), vocabulary.containing(word.folded()).stream())
                .filter(known -> !known.term().equals(word.term()))
                .distinct()
                .toList();
        // The vocabulary has no hashes, and people type the start of one.
        return longer.isEmpty() && hasDigit(word)
                ? Optional.of(new TermQuery(
                        clause.typed() + " as a prefix", word.folded(), '"' + word.folded() + "\"*", "", INSIDE))
                : any(clause.typed() + " inside ", longer, INSIDE);
    }

    static boolean hasDigit(Word word) {
        return word.folded().chars().anyMatch(Character::isDigit);
    }

    /** The words within a small edit distance. A word with digits has none, since another number is no typo. */
    private Optional<TermQuery> typo(Clause clause, String alreadyAsked) {
        Word word = clause.words().getFirst();
        return word.folded().length() < MIN_TYPO_LENGTH
                        || !word.folded().chars().allMatch(Character::isLetter)
                ? Optional.empty()
                : any(
                        clause.typed() + " as a typo of ",
                        vocabulary.near(word.folded()).stream()
                                .filter(known -> !alreadyAsked.contains('"' + known.term() + '"'))
                                .toList(),
                        TYPO);
    }

    private static TermQuery apart(Clause clause, List<Word> words) {
        return new TermQuery(
                "the parts of " + clause.typed(),
                words.stream().map(Word::folded).collect(joining(" ")),
                words.stream()
                        .map(word -> TermQuery.exact(new Clause(Clause.Kind.WORD, "", List.of(word)))
                                .expression())
                        .collect(joining(" AND ", "(", ")")),
                "",
                APART);
    }

    /** Most Chinese and Japanese words have two characters, so a sentence is asked for pair by pair. */
    private static List<TermQuery> pairs(List<Word> characters) {
        return IntStream.range(0, characters.size() < 3 ? 0 : Math.min(characters.size() - 1, MAX_PAIRS))
                .mapToObj(at -> characters.subList(at, at + 2))
                .map(pair -> TermQuery.exact(new Clause(
                        Clause.Kind.UNSPACED,
                        pair.getFirst().folded() + pair.getLast().folded(),
                        pair)))
                .distinct()
                .toList();
    }

    private static Optional<TermQuery> any(String how, List<Vocabulary.Known> words, double weight) {
        return words.isEmpty()
                ? Optional.empty()
                : Optional.of(new TermQuery(
                        how
                                + words.stream()
                                        .limit(MAX_NAMED)
                                        .map(Vocabulary.Known::word)
                                        .collect(joining(", "))
                                + (words.size() > MAX_NAMED ? ", …" : ""),
                        list(words),
                        words.stream()
                                .map(known -> '"' + known.term() + '"')
                                .distinct()
                                .collect(joining(" OR ", "(", ")")),
                        "",
                        weight));
    }

    private static String list(List<Vocabulary.Known> words) {
        return words.stream().map(Vocabulary.Known::word).collect(joining(" "));
    }
}
