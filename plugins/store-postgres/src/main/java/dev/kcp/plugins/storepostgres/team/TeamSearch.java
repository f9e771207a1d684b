package dev.kcp.plugins.storepostgres.team;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Embedder;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Team;
import dev.kcp.api.store.Storage;
import dev.kcp.api.store.StorageException;
import dev.kcp.plugins.storepostgres.corpus.Home;
import dev.kcp.plugins.storepostgres.corpus.Keywords;
import dev.kcp.plugins.storepostgres.corpus.Nearest;
import dev.kcp.plugins.storepostgres.corpus.Ranked;
import dev.kcp.plugins.storepostgres.corpus.Reach;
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
record TeamSearch(PluginContext context, Supplier<Home> home) implements Team {
    private static final Pattern ID = Pattern.compile("team(\\d{1,9})/(\\S+)");
    private static final int DEPTH = 30;

    /** Unrelated texts seldom reach this. */
    private static final double MIN_COSINE = 0.3;

    /** What a cosine above that is worth, where the best match by words has 1. */
    private static final double MEANING = 2.5;

    @Override
    public List<Found> find(Query query) throws InterruptedException {
        Home own = home.get();
        var reach = new Reach(own.key(), true);
        // A server may log what it is asked.
        String words = context.storage()
                .mask(query.text())
                .replace(Storage.MASKED, " ")
                .replace(Storage.FORGOTTEN, " ");
        if (words.isBlank() && !query.text().isBlank()) {
            return List.of();
        }
        Query deep = query.withText(words).limit(Math.max(DEPTH, query.limit()));
        var byMeaning = new FutureTask<>(() -> near(own.server(), deep, reach));
        Thread.ofVirtual().name("team-meaning").start(byMeaning);
        try {
            List<Ranked> byWords = own.server().read(sql -> Keywords.find(sql, deep, reach));
            List<Long> keys = fuse(byWords, result(byMeaning), query.meaning()).stream()
                    .limit(query.limit())
                    .map(Ranked::passage)
                    .toList();
            return own.server().read(sql -> sql.query("""
                    SELECT member, d.*, p.time, t.line, t.title AS heading, left(t.text, 100000) AS text
                    FROM unnest(?::bigint[]) WITH ORDINALITY AS found (key, n) JOIN passages p USING (key)
                    JOIN texts t ON t.passage = p.key JOIN documents d ON d.key = p.document JOIN homes h ON h.key = d.home ORDER BY n""", TeamSearch::found, keys));
        } finally {
            byMeaning.cancel(true);
        }
    }

    /** Without its number, the id of a conversation's part names all parts. */
    @Override
    public Optional<String> read(String id) {
        Matcher parts = ID.matcher(id);
        if (!parts.matches()) {
            return Optional.empty();
        }
        Home own = home.get();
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

    /** A query with a phrase or a prefix asks for exact words. */
    private List<Ranked> near(Server server, Query query, Reach reach) throws Exception {
        Embedder embedder =
                context.services(Embedder.class).stream().findFirst().orElse(null);
        if (embedder == null
                || query.order() != Query.Order.BEST
                || query.meaning() == 0
                || query.text().isBlank()
                || query.text().matches("(?s).*[\"“„*].*")) {
            return List.of();
        }
        float[] vector = embedder.embed(query.text());
        var nearest = new Nearest(server, embedder.model(), query, reach);
        return nearest.rank(nearest.candidates(vector), vector);
    }

    /** A model that does not run leaves the words, and {@code kcp doctor} tells of it. */
    private static List<Ranked> result(Future<List<Ranked>> byMeaning) throws InterruptedException {
        try {
            return byMeaning.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof StorageException failed) {
                throw failed;
            }
            return List.of();
        }
    }

    /** Where both found something, the passage stays the one with the words. */
    private static List<Ranked> fuse(List<Ranked> byWords, List<Ranked> byMeaning, double meaning) {
        record Unit(int home, long unit) {}
        var fused = new LinkedHashMap<Unit, Ranked>();
        ObjDoubleConsumer<Ranked> add = (hit, score) -> fused.merge(
                new Unit(hit.home(), hit.unit()),
                new Ranked(hit.passage(), hit.home(), hit.unit(), score),
                (first, _) -> new Ranked(first.passage(), first.home(), first.unit(), first.score() + score));
        byWords.forEach(hit -> add.accept(
                hit, hit.score() > 0 ? hit.score() / byWords.getFirst().score() : 0));
        byMeaning.stream()
                .filter(hit -> hit.score() > MIN_COSINE)
                .forEach(hit -> add.accept(hit, meaning * MEANING * (hit.score() - MIN_COSINE)));
        return fused.values().stream()
                .sorted(Comparator.comparingDouble(Ranked::score).reversed())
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
