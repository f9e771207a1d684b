package dev.kcp.plugins.storepostgres.corpus;

import dev.kcp.api.search.Query;
import dev.kcp.plugins.storepostgres.server.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Searches by words. PostgreSQL would rank every passage that has any of the words, and would ignore how rare each is.
 * So their document frequencies are looked up first, and only some passages are ranked: those with a rare word, and a
 * few hundred with enough of the common ones.
 */
public final class KeywordSearch {
    /** A term as a {@code tsquery}, and the share of passages that have it. */
    private record Term(String query, Analyzer.Kind kind, double share) {
        boolean required() {
            return kind == Analyzer.Kind.PHRASE;
        }

        /** The inverse document frequency, smoothed much as in BM25. */
        double idf() {
            return Math.log(1 + (1 - share + 0.05) / share);
        }
    }

    /** How many passages of rare words are ranked in all. */
    private static final int MAX_RARE_CANDIDATES = 1_200;

    /** How many passages are ranked for each combination of common words. */
    private static final int MAX_COMMON_CANDIDATES = 300;

    /** How many common words choose candidates; each costs a read of its whole list. */
    private static final int MAX_COMBINED_TERMS = 5;

    /** How many of the common words, the rarest first, each lead a search for passages that lack some of the others. */
    private static final int MAX_LEAD_TERMS = 2;

    private static final String TERMS = """
            WITH terms AS (
                SELECT n, kind, CASE WHEN kind = 'PREFIX' THEN to_tsquery('english', words || ':*') ELSE phraseto_tsquery('english', words) END AS query
                FROM unnest(?::text[], ?::text[]) WITH ORDINALITY AS given (words, kind, n)),
            size AS (SELECT greatest(reltuples, (SELECT count(*) FROM (SELECT FROM documents LIMIT 100) few), 1) AS passages FROM pg_class WHERE oid = 'passages'::regclass),
            common AS MATERIALIZED (SELECT * FROM common_words(ARRAY(SELECT btrim(query::text, '''') FROM terms)))
            SELECT query::text, kind, passages, coalesce(
                (SELECT share FROM common WHERE word = btrim(query::text, '''')),
                CASE WHEN numnode(query) > 1 THEN 1
                     ELSE (SELECT count(*) FROM (SELECT FROM passages WHERE words @@ query LIMIT 1500) some_of) END / passages) AS share
            FROM terms, size WHERE numnode(query) > 0 ORDER BY n""";

    private final Sql sql;
    private final Query query;
    private final Filter filter;
    private double passages = 1;

    private KeywordSearch(Sql sql, Query query, SearchScope scope) {
        this.sql = sql;
        this.query = query;
        filter = Filter.of(query, scope);
    }

    public static List<ScoredPassage> find(Sql sql, Query query, SearchScope scope) throws SQLException {
        return new KeywordSearch(sql, query, scope).find();
    }

    private List<ScoredPassage> find() throws SQLException {
        boolean best = query.order() == Query.Order.BEST;
        if (!best && query.text().isBlank()) {
            return newest(List.of());
        }
        List<Term> terms = terms(Analyzer.queryTerms(query.text(), best));
        if (terms.isEmpty() || !best) {
            return terms.isEmpty() ? List.of() : newest(terms);
        }
        List<Term> present = terms.stream()
                .filter(term -> term.share > 0)
                .sorted(Comparator.comparingDouble(Term::share))
                .toList();
        if (present.isEmpty() || terms.stream().anyMatch(term -> term.required() && term.share == 0)) {
            return List.of();
        }
        List<Term> required = present.stream().filter(Term::required).toList();
        // The parts of a name are wherever the name is, so they choose candidates only where it is not known.
        boolean allKnown = present.size() == terms.size();
        List<CandidateQuery> sources = required.isEmpty()
                ? candidateQueries(present.stream()
                        .filter(term -> !allKnown || term.kind != Analyzer.Kind.PART)
                        .toList())
                : List.of(new CandidateQuery(all(required), MAX_RARE_CANDIDATES, true));
        List<ScoredPassage> found = rank(present, sources);
        String any = any(present.stream().map(Term::query).toList());
        boolean allRanked = sources.size() == 1 && sources.getFirst().query.equals(any);
        if (found.size() < query.limit() && required.isEmpty() && !allRanked) {
            // The filters, or a few long conversations, have used up the candidates, so more are fetched.
            return rank(
                    present,
                    Stream.concat(sources.stream(), Stream.of(new CandidateQuery(any, MAX_RARE_CANDIDATES, true)))
                            .toList());
        }
        return found;
    }

    /**
     * Asks for up to {@code limit} passages that match a {@code tsquery}.
     *
     * @param newest whether they must be the newest. Taking any spares reading all matches, of which words that go
     *     together have far more than was estimated
     */
    private record CandidateQuery(String query, int limit, boolean newest) {}

    /** Chooses the queries that fetch candidates. The terms must be sorted with the rarest first. */
    private List<CandidateQuery> candidateQueries(List<Term> terms) {
        int rare = 0;
        for (double taken = 0;
                rare < terms.size() && taken + terms.get(rare).share * passages <= MAX_RARE_CANDIDATES;
                rare++) {
            taken += terms.get(rare).share * passages;
        }
        var sources = new ArrayList<CandidateQuery>();
        if (rare > 0) {
            sources.add(new CandidateQuery(
                    any(terms.stream().limit(rare).map(Term::query).toList()), 2 * MAX_RARE_CANDIDATES, false));
        }
        List<Term> common = terms.stream().skip(rare).limit(MAX_COMBINED_TERMS).toList();
        if (common.isEmpty()) {
            return sources;
        }
        double byChance = common.stream().mapToDouble(Term::share).reduce(passages, (a, b) -> a * b);
        sources.add(new CandidateQuery(all(common), MAX_COMMON_CANDIDATES, byChance > MAX_COMMON_CANDIDATES));
        // The index is quick where one word leads and the others are only looked up.
        for (int lead = 0; lead < Math.min(MAX_LEAD_TERMS, common.size() - 1); lead++) {
            var enough = new ArrayList<String>();
            combine(common, lead + 1, List.of(), passages * common.get(lead).share, enough);
            if (!enough.isEmpty() && !(lead == 0 && enough.equals(List.of(all(common.subList(1, common.size())))))) {
                sources.add(new CandidateQuery(
                        "(" + common.get(lead).query + ") & (" + any(enough) + ")", MAX_COMMON_CANDIDATES, false));
            }
        }
        return sources;
    }

    /** Collects the smallest sets of terms that few passages would have by chance. */
    private static void combine(List<Term> terms, int from, List<Term> chosen, double expected, List<String> enough) {
        if (!chosen.isEmpty() && expected <= MAX_COMMON_CANDIDATES / 2.0) {
            enough.add(all(chosen));
            return;
        }
        for (int n = from; n < terms.size(); n++) {
            combine(
                    terms,
                    n + 1,
                    Stream.concat(chosen.stream(), Stream.of(terms.get(n))).toList(),
                    expected * terms.get(n).share,
                    enough);
        }
    }

    /** Ranks the candidates. A term counts by its IDF, a little more if it is repeated, and less in a long passage. */
    private List<ScoredPassage> rank(List<Term> terms, List<CandidateQuery> sources) throws SQLException {
        var arguments = new ArrayList<Object>();
        var score = new StringJoiner(" + ", "(", ") / (0.85 + length(words) / 400.0)");
        for (Term term : terms) {
            score.add(
                    "CASE WHEN words @@ ?::tsquery THEN ?::float8 * (0.4 + 10 * least(0.1, ts_rank(words, ?::tsquery))) ELSE 0 END");
            arguments.addAll(List.of(term.query, term.idf(), term.query));
        }
        var union = new StringJoiner(" UNION ALL ");
        for (CandidateQuery source : sources) {
            union.add(where("p.words @@ ?::tsquery", source.limit, source.newest));
            arguments.addAll(List.of(filter.between(List.of(source.query))));
        }
        return sql.query(
                ScoredPassage.best(
                        "SELECT key, home, unit, time, " + score + " AS score FROM (" + union + ") found",
                        query.limit()),
                ScoredPassage::read,
                arguments.toArray());
    }

    private List<ScoredPassage> newest(List<Term> terms) throws SQLException {
        List<ScoredPassage> found = List.of();
        // One conversation may have all of the newest passages.
        for (int limit = 40 * query.limit(), round = 0;
                round < 3 && found.size() < query.limit();
                limit *= 20, round++) {
            found = sql.query(
                    ScoredPassage.best(
                            "SELECT key, home, unit, time, 0 AS score FROM "
                                    + where(terms.isEmpty() ? "true" : "p.words @@ ?::tsquery", limit, true) + " found",
                            query.limit()),
                    ScoredPassage::read,
                    filter.between(terms.isEmpty() ? List.of() : List.of(all(terms))));
        }
        return found;
    }

    private String where(String condition, int limit, boolean newest) {
        return "(SELECT p.key, p.home, " + filter.unit() + " AS unit, p.time, p.words FROM passages p WHERE "
                + condition + " AND " + filter.condition() + (newest ? " ORDER BY p.time DESC" : "") + " LIMIT " + limit
                + ")";
    }

    private List<Term> terms(List<Analyzer.Term> asked) throws SQLException {
        return sql
                .query(
                        TERMS,
                        row -> {
                            passages = row.getDouble("passages");
                            return new Term(
                                    row.getString("query"),
                                    Analyzer.Kind.valueOf(row.getString("kind")),
                                    Math.min(1, row.getDouble("share")));
                        },
                        asked.stream().map(Analyzer.Term::words).toList(),
                        asked.stream().map(Analyzer.Term::kind).toList())
                .stream()
                .distinct()
                .toList();
    }

    private static String all(List<Term> terms) {
        return terms.stream().map(Term::query).collect(Collectors.joining(") & (", "(", ")"));
    }

    private static String any(List<String> queries) {
        return queries.stream().collect(Collectors.joining(") | (", "(", ")"));
    }
}
