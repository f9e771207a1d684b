package dev.kcp.runtime.search.keyword;

import static java.util.stream.Collectors.joining;

import dev.kcp.runtime.search.analysis.Word;
import java.util.List;

/**
 * One question to the full-text index.
 *
 * @param what how {@code --explain} names it
 * @param words those that it finds in the text
 * @param expression in the syntax of FTS5. Terms hold only letters and digits, so that quoting them is safe
 * @param term the one term that it asks for; empty if it asks for more
 * @param weight below 1 for a guess at what was meant
 */
record TermQuery(String what, String words, String expression, String term, double weight) {
    /** The clause as it stands. An identifier is also found written as its parts. */
    static TermQuery exact(Clause clause) {
        String what = clause.kind() == Clause.Kind.PHRASE ? '"' + clause.typed() + '"' : clause.typed();
        List<Word> parts =
                clause.kind() == Clause.Kind.WORD && clause.folded().chars().noneMatch(Character::isDigit)
                        ? clause.words().getFirst().parts()
                        : List.of();
        if (!parts.isEmpty()) {
            return new TermQuery(
                    what,
                    clause.folded() + " " + parts.stream().map(Word::folded).collect(joining(" ")),
                    "(" + phrase(clause.words()) + " OR " + phrase(parts) + ")",
                    "",
                    1);
        }
        return new TermQuery(
                what,
                clause.folded(),
                phrase(clause.words()),
                clause.words().size() == 1 ? clause.terms().getFirst() : "",
                1);
    }

    static String phrase(List<Word> words) {
        return words.stream().map(Word::term).collect(joining(" ", "\"", "\""));
    }

    static String all(List<TermQuery> termQueries) {
        return termQueries.stream().map(TermQuery::expression).collect(joining(" AND "));
    }
}
