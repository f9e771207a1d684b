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
 * Searches by words. PostgreSQL would rank every passage that has any of them, and without regard to their rarity. So
 * rarity is looked up first, and only some are ranked: those with a rare word, and a few hundred with enough of the common ones.
 */
public final class Keywords {
    /** A term as a {@code tsquery}, and the share of passages that have it. */
    private record Term(String query, Words.Kind kind, double share) {
        boolean required() {
            return kind == Words.Kind.PHRASE;
        }

        double weight() {
            return Math.log(1 + (1 - share + 0.05) / share);
        }
    }

    /** How many passages of rare words are ranked in all. */
    private static final int RARE = 1_200;

    /** How many are ranked for any other condition. */
    private static final int SOME = 300;

    /** How many common words choose candidates; each costs a read of its whole list. */
    private static final int COMBINED = 5;

    /** How many of them, the rarest, each lead a search for passages that lack some of the others. */
    private static final int LEADS = 2;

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

    private Keywords(Sql sql, Query query, Reach reach) {
        this.sql = sql;
        this.query = query;
        filter = Filter.of(query, reach);
    }

    public static List<Ranked> find(Sql sql, Query query, Reach reach) throws SQLException {
        return new Keywords(sql, query, reach).find();
    }

    private List<Ranked> find() throws SQLException {
        boolean best = query.order() == Query.Order.BEST;
        if (!best && query.text().isBlank()) {
            return newest(List.of());
        }
        List<Term> terms = terms(Words.asked(query.text(), best));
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
        List<Source> sources = required.isEmpty()
                ? likely(present.stream()
                        .filter(term -> !allKnown || term.kind != Words.Kind.PART)
                        .toList())
                : List.of(new Source(all(required), RARE, true));
        List<Ranked> found = rank(present, sources);
        String any = any(present.stream().map(Term::query).toList());
        boolean allRanked = sources.size() == 1 && sources.getFirst().query.equals(any);
        if (found.size() < query.limit() && required.isEmpty() && !allRanked) {
            // The filters, or a few long conversations, have taken the candidates.
            return rank(
                    present,
                    Stream.concat(sources.stream(), Stream.of(new Source(any, RARE, true)))
                            .toList());
        }
        return found;
    }

    /**
     * So many passages that match a {@code tsquery}.
     *
     * @param newest false for any, which spares reading them all where words that go together match far more than was expected
     */
    private record Source(String query, int most, boolean newest) {}

    /** Takes the terms with the rarest first. */
    private List<Source> likely(List<Term> terms) {
        int rare = 0;
        for (double taken = 0; rare < terms.size() && taken + terms.get(rare).share * passages <= RARE; rare++) {
            taken += terms.get(rare).share * passages;
        }
        var sources = new ArrayList<Source>();
        if (rare > 0) {
            sources.add(
                    new Source(any(terms.stream().limit(rare).map(Term::query).toList()), 2 * RARE, false));
        }
        List<Term> common = terms.stream().skip(rare).limit(COMBINED).toList();
        if (common.isEmpty()) {
            return sources;
        }
        double byChance = common.stream().mapToDouble(Term::share).reduce(passages, (a, b) -> a * b);
        sources.add(new Source(all(common), SOME, byChance > SOME));
        // The index is quick where one word leads and the others are only looked up.
        for (int lead = 0; lead < Math.min(LEADS, common.size() - 1); lead++) {
            var enough = new ArrayList<String>();
            combine(common, lead + 1, List.of(), passages * common.get(lead).share, enough);
            if (!enough.isEmpty() && !(lead == 0 && enough.equals(List.of(all(common.subList(1, common.size())))))) {
                sources.add(new Source("(" + common.get(lead).query + ") & (" + any(enough) + ")", SOME, false));
            }
        }
        return sources;
    }

    /** Collects the smallest sets of terms that few passages would have by chance. */
    private static void combine(List<Term> terms, int from, List<Term> chosen, double expected, List<String> enough) {
        if (!chosen.isEmpty() && expected <= SOME / 2.0) {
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

    /** A term counts by its rarity, a little more if it is repeated, and less in a long passage. */
    private List<Ranked> rank(List<Term> terms, List<Source> sources) throws SQLException {
        var arguments = new ArrayList<Object>();
        var score = new StringJoiner(" + ", "(", ") / (0.85 + length(words) / 400.0)");
        for (Term term : terms) {
            score.add(
                    "CASE WHEN words @@ ?::tsquery THEN ?::float8 * (0.4 + 10 * least(0.1, ts_rank(words, ?::tsquery))) ELSE 0 END");
            arguments.addAll(List.of(term.query, term.weight(), term.query));
        }
        var union = new StringJoiner(" UNION ALL ");
        for (Source source : sources) {
            union.add(where("p.words @@ ?::tsquery", source.most, source.newest));
            arguments.addAll(List.of(filter.between(List.of(source.query))));
        }
        return sql.query(
                Ranked.best(
                        "SELECT key, home, unit, time, " + score + " AS score FROM (" + union + ") found",
                        query.limit()),
                Ranked::read,
                arguments.toArray());
    }

    private List<Ranked> newest(List<Term> terms) throws SQLException {
        List<Ranked> found = List.of();
        // One conversation may have all of the newest passages.
        for (int most = 40 * query.limit(), round = 0; round < 3 && found.size() < query.limit(); most *= 20, round++) {
            found = sql.query(
                    Ranked.best(
                            "SELECT key, home, unit, time, 0 AS score FROM "
                                    + where(terms.isEmpty() ? "true" : "p.words @@ ?::tsquery", most, true) + " found",
                            query.limit()),
                    Ranked::read,
                    filter.between(terms.isEmpty() ? List.of() : List.of(all(terms))));
        }
        return found;
    }

    private String where(String condition, int most, boolean newest) {
        return "(SELECT p.key, p.home, " + filter.unit() + " AS unit, p.time, p.words FROM passages p WHERE "
                + condition + " AND " + filter.condition() + (newest ? " ORDER BY p.time DESC" : "") + " LIMIT " + most
                + ")";
    }

    private List<Term> terms(List<Words.Term> asked) throws SQLException {
        return sql
                .query(
                        TERMS,
                        row -> {
                            passages = row.getDouble("passages");
                            return new Term(
                                    row.getString("query"),
                                    Words.Kind.valueOf(row.getString("kind")),
                                    Math.min(1, row.getDouble("share")));
                        },
                        asked.stream().map(Words.Term::words).toList(),
                        asked.stream().map(Words.Term::kind).toList())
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
