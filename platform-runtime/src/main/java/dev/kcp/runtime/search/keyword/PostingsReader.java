package dev.kcp.runtime.search.keyword;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Reads the postings of a query within a budget, rarest word first. A word that no longer fits is too common to tell
 * passages apart by itself, so it is read only where the rarest word is, or else in the newest passages.
 */
final class PostingsReader {
    private record Asked(Clause clause, TermQuery termQuery, int estimate) {}

    /** How many occurrences one search reads in full. */
    private static final int MIN_BUDGET = 10_000;

    /** An index of fewer passages is mostly in memory and costs little else, so the budget grows as it shrinks. */
    private static final int SMALL_INDEX = 180_000;

    private static final int MAX_BUDGET = 80_000;

    /** Beside so many rarer words, one that does not fit the budget and is in over a tenth of all passages adds nothing. */
    private static final int ENOUGH_WORDS = 3;

    /** How many passages are read of a word that is too common. */
    private static final int NEWEST = 1_500;

    private final FullTextReader text;
    private final FilteredDocuments scope;
    private final QueryExpansion expansion;
    private int left;

    PostingsReader(FullTextReader text, QueryExpansion expansion) {
        this.text = text;
        this.scope = text.scope();
        this.expansion = expansion;
        left = Math.clamp((long) MIN_BUDGET * SMALL_INDEX / Math.max(1, scope.endOfIndex()), MIN_BUDGET, MAX_BUDGET);
    }

    /** The postings of each clause, or of the guesses that stand in for it. Those of a phrase are there even if empty. */
    List<Postings> gather(List<Clause> clauses, int hitsWanted) {
        var found = new ArrayList<Postings>();
        var common = new ArrayList<Asked>();
        List<Asked> rarestFirst = clauses.stream()
                .map(this::ask)
                .sorted(Comparator.comparingInt(Asked::estimate))
                .toList();
        for (Asked asked : rarestFirst) {
            Optional<Postings> whole = whole(asked.termQuery(), asked.estimate());
            if (whole.isEmpty()) {
                common.add(asked);
            } else if (!whole.get().isEmpty() || asked.clause().kind() == Clause.Kind.PHRASE) {
                found.add(whole.get());
            } else {
                expansion.instead(asked.clause()).stream()
                        .map(this::guess)
                        .filter(guess -> !guess.isEmpty())
                        .forEach(found::add);
                continue;
            }
            if (clauses.size() == 1
                    && whole.isPresent()
                    && whole.get().size < hitsWanted
                    && !QueryExpansion.hasDigit(asked.clause().words().getFirst())) {
                expansion.inside(asked.clause()).map(this::guess).ifPresent(found::add);
            }
        }
        if (found.size() >= ENOUGH_WORDS) {
            common.removeIf(
                    asked -> asked.clause().kind() != Clause.Kind.PHRASE && asked.estimate() > scope.endOfIndex() / 10);
        }
        found.addAll(sample(
                common, found.stream().filter(postings -> !postings.isEmpty()).findFirst()));
        return found;
    }

    /** The passages that answer every clause. */
    Postings withAll(List<Clause> clauses) {
        List<TermQuery> termQueries = clauses.stream()
                .map(clause -> {
                    TermQuery first = expansion.first(clause);
                    return !new Postings(first, text.newest(first.expression(), 1), scope, 0).isEmpty()
                            ? first
                            : expansion.inside(clause).orElse(first);
                })
                .toList();
        var all = new TermQuery(
                "all words",
                termQueries.stream().map(TermQuery::words).collect(joining(" ")),
                TermQuery.all(termQueries),
                "",
                1);
        return new Postings(all, text.all(all.expression()), scope, 0);
    }

    private Asked ask(Clause clause) {
        TermQuery termQuery = expansion.first(clause);
        return new Asked(clause, termQuery, text.estimate(termQuery.expression()));
    }

    private Optional<Postings> whole(TermQuery termQuery, int estimate) {
        // A rare word is always read, however many came before it.
        int most = Math.max(left, NEWEST);
        Optional<int[]> keys = estimate == 0
                ? Optional.of(new int[0])
                : estimate > most
                        ? Optional.empty()
                        : termQuery.term().isEmpty()
                                ? Optional.of(text.all(termQuery.expression()))
                                // The newest passages may have misled the estimate. Without its counts, a word is
                                // cheaper to read.
                                : text.occurrences(termQuery.term(), Math.min(2 * most, 4 * estimate + NEWEST))
                                        .or(() -> Optional.of(text.all(termQuery.expression())));
        keys.ifPresent(read -> left -= read.length);
        return keys.map(read -> new Postings(termQuery, read, scope, 0));
    }

    private Postings guess(TermQuery termQuery) {
        int estimate = text.estimate(termQuery.expression());
        return whole(termQuery, estimate)
                .orElseGet(() -> part(termQuery, text.newest(termQuery.expression(), NEWEST), estimate));
    }

    private List<Postings> sample(List<Asked> common, Optional<Postings> rarest) {
        if (common.isEmpty()) {
            return List.of();
        }
        int[] together = rarest.isEmpty() && common.size() > 1
                ? text.newest(
                        TermQuery.all(common.stream().map(Asked::termQuery).toList()), NEWEST)
                : new int[0];
        String anchor = rarest.map(postings -> postings.termQuery.expression() + " AND ")
                .orElse("");
        return common.stream()
                .map(asked -> {
                    String expression = anchor + asked.termQuery().expression();
                    // FTS5 reads forwards twice as fast as backwards.
                    int[] own = together.length >= NEWEST
                            ? new int[0]
                            : rarest.isPresent() && rarest.get().size < 2 * NEWEST
                                    ? text.all(expression)
                                    : text.newest(expression, NEWEST);
                    // Its own newest passages give hits where the rarest word has too few.
                    int[] more = rarest.isPresent() && rarest.get().size < NEWEST / 10
                            ? text.newest(asked.termQuery().expression(), NEWEST / 10)
                            : together;
                    return part(
                            asked.termQuery(),
                            IntStream.concat(IntStream.of(own), IntStream.of(more))
                                    .sorted()
                                    .distinct()
                                    .toArray(),
                            asked.estimate());
                })
                .toList();
    }

    private Postings part(TermQuery termQuery, int[] keys, int estimate) {
        return new Postings(termQuery, keys, scope, Math.min(1, (double) estimate / scope.endOfIndex()));
    }
}
