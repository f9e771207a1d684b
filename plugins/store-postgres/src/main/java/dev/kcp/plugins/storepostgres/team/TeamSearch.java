package dev.kcp.plugins.storepostgres.team;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Team;
import dev.kcp.api.store.Storage;
import dev.kcp.api.store.StorageException;
import dev.kcp.plugins.storepostgres.corpus.HomeStore;
import dev.kcp.plugins.storepostgres.corpus.KeywordSearch;
import dev.kcp.plugins.storepostgres.corpus.ScoredPassage;
import dev.kcp.plugins.storepostgres.corpus.SearchScope;
import dev.kcp.plugins.storepostgres.corpus.VectorSearch;
import dev.kcp.plugins.storepostgres.server.Server;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Searches what the other homes have shared, by words and by meaning. */
record TeamSearch(PluginContext context, Supplier<HomeStore> home) implements Team {
    private static final Pattern ID = Pattern.compile("team(\\d{1,9})/(\\S+)");
    private static final int MIN_CANDIDATES = 30;

    /** Unrelated texts seldom reach this. */
    private static final double MIN_COSINE = 0.3;

    /** The weight of a cosine's margin over {@link #MIN_COSINE}, where the best match by words scores 1. */
    private static final double MEANING_WEIGHT = 2.5;

    @Override
    public List<Found> find(Query query) throws InterruptedException {
        HomeStore own = home.get();
        var scope = new SearchScope(own.key(), true);
        // The query is masked, since a server may log what it is asked.
        String words = context.storage()
                .mask(query.text())
                .replace(Storage.MASKED, " ")
                .replace(Storage.FORGOTTEN, " ");
        if (words.isBlank() && !query.text().isBlank()) {
            return List.of();
        }
        Query deep = query.withText(words).limit(Math.max(MIN_CANDIDATES, query.limit()));
        var byMeaning = new FutureTask<>(() -> near(own.server(), deep, scope));
        Thread.ofVirtual().name("team-meaning").start(byMeaning);
        try {
            List<ScoredPassage> byWords = own.server().read(sql -> KeywordSearch.find(sql, deep, scope));
            List<Long> keys = fuse(byWords, result(byMeaning), query.meaning()).stream()
                    .limit(query.limit())
                    .map(ScoredPassage::passage)
                    .toList();
            return own.server().read(sql -> sql.query("""
                    SELECT member, d.*, p.time, t.line, t.title AS heading, left(t.text, 100000) AS text
                    FROM unnest(?::bigint[]) WITH ORDINALITY AS found (key, n) JOIN passages p USING (key)
                    JOIN texts t ON t.passage = p.key JOIN documents d ON d.key = p.document JOIN homes h ON h.key = d.home ORDER BY n""", TeamSearch::found, keys));
        } finally {
            byMeaning.cancel(true);
        }
    }

    /** Reads a teammate's document. Without its number, the id of a conversation's part names all parts. */
    @Override
    public Optional<String> read(String id) {
        Matcher parts = ID.matcher(id);
        if (!parts.matches()) {
            return Optional.empty();
        }
        HomeStore own = home.get();
        own.key();
        return own
                .server()
                .read(sql -> sql.query(
                        """
                        SELECT string_agg(before || text || after, '' ORDER BY start)
                        FROM documents d JOIN passages p ON p.document = d.key JOIN texts t ON t.passage = p.key
                        WHERE d.home = ? AND (id = ? OR group_name <> '' AND id ^@ (? || ':')) GROUP BY id ORDER BY length(id), id""", row -> row.getString(1), Integer.parseInt(parts.group(1)), parts.group(2), parts.group(2)))
                .stream()
                .collect(Collectors.collectingAndThen(
                        Collectors.toList(),
                        texts -> texts.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", texts))));
    }

    /** Searches by meaning, unless the query asks for exact words by a phrase or a prefix. */
    private List<ScoredPassage> near(Server server, Query query, SearchScope scope) throws Exception {
        Embedder embedder =
                context.services(Embedder.class).stream().findFirst().orElse(null);
        if (embedder == null
                || query.order() != Query.Order.BEST
                || query.meaning() == 0
                || query.text().isBlank()
                || query.text().matches("(?s).*[\"“„*].*")) {
            return List.of();
        }
        float[] vector = embedder.embedQuery(query.text());
        var nearest = new VectorSearch(server, embedder.model(), query, scope);
        Embedder.Thresholds thresholds = embedder.thresholds();
        return nearest.rank(nearest.candidates(vector), vector).stream()
                .map(hit ->
                        new ScoredPassage(hit.passage(), hit.home(), hit.unit(), thresholds.standardize(hit.score())))
                .toList();
    }

    /**
     * Waits for the search by meaning. If the model fails, the words alone count, and {@code kcp doctor} reports why.
     */
    private static List<ScoredPassage> result(Future<List<ScoredPassage>> byMeaning) throws InterruptedException {
        try {
            return byMeaning.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof StorageException failed) {
                throw failed;
            }
            return List.of();
        }
    }

    /** Adds up the scores of both rankings. A hit that both have keeps the passage in which the words were found. */
    private static List<ScoredPassage> fuse(
            List<ScoredPassage> byWords, List<ScoredPassage> byMeaning, double meaning) {
        record Unit(int home, long unit) {}
        var fused = new LinkedHashMap<Unit, ScoredPassage>();
        ObjDoubleConsumer<ScoredPassage> add = (hit, score) -> fused.merge(
                new Unit(hit.home(), hit.unit()),
                new ScoredPassage(hit.passage(), hit.home(), hit.unit(), score),
                (first, _) -> new ScoredPassage(first.passage(), first.home(), first.unit(), first.score() + score));
        byWords.forEach(hit -> add.accept(
                hit, hit.score() > 0 ? hit.score() / byWords.getFirst().score() : 0));
        byMeaning.stream()
                .filter(hit -> hit.score() > MIN_COSINE)
                .forEach(hit -> add.accept(hit, meaning * MEANING_WEIGHT * (hit.score() - MIN_COSINE)));
        return fused.values().stream()
                .sorted(Comparator.comparingDouble(ScoredPassage::score).reversed())
                .toList();
    }

    private static Found found(ResultSet row) throws SQLException {
        var fields = new HashMap<String, String>();
        Object[] pairs = (Object[]) row.getArray("fields").getArray();
        for (int n = 0; n + 1 < pairs.length; n += 2) {
            fields.put(String.valueOf(pairs[n]), String.valueOf(pairs[n + 1]));
        }
        return new Found(
                row.getString("member"),
                new Document(
                        "team" + row.getInt("home") + "/" + row.getString("id"),
                        row.getString("collection"),
                        row.getString("title"),
                        row.getString("text"),
                        Instant.ofEpochMilli(row.getLong("time")),
                        row.getString("project"),
                        fields),
                row.getInt("line"),
                row.getString("heading"));
    }
}
