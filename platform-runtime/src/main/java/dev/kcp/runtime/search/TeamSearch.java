package dev.kcp.runtime.search;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.config.Config;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Team;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.config.RuntimeSettings;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.analysis.Word;
import dev.kcp.runtime.store.visibility.CallerVisibility;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;

/** Adds teammates' hits to the user's own, and keeps a slow server from holding those up. */
public final class TeamSearch {
    /** The ways of asking a plugin's {@link Team}. Each runs on a thread of its own, and fails after its time limit. */
    public interface Remote {
        CompletableFuture<List<Team.Found>> find(Query query);

        CompletableFuture<Optional<String>> read(String id);
    }

    /** What a search gave, and why teammates' hits are missing from it; empty if they are not. */
    public record Result(List<Hit> hits, String warning) {}

    /** What a hit is worth without any of the query's words, where one with all has 1 more. */
    private static final double WITHOUT_WORDS = 0.5;

    private static final int RANK_OFFSET = 5;

    private final Supplier<Optional<Remote>> remote;
    private final Config config;

    /** While the last answer was late, nobody waits for the next unless told to. */
    private volatile boolean slow;

    public TeamSearch(Supplier<Optional<Remote>> remote, Config config) {
        this.config = config;
        this.remote = remote;
    }

    public boolean isAvailable() {
        return remote.get().isPresent();
    }

    /** Runs both searches at once. With {@code waitForTeam}, the team gets its whole time limit. */
    public Result beside(Supplier<List<Hit>> own, Query query, IntUnaryOperator snippetChars, boolean waitForTeam) {
        Remote team = remote.get().orElse(null);
        if (team == null) {
            return new Result(own.get(), "");
        }
        int briefly = config.get(RuntimeSettings.TEAM_WAIT);
        long begun = System.nanoTime();
        CompletableFuture<List<Team.Found>> asked =
                team.find(query.meaning(query.meaning() * config.get(RuntimeSettings.VECTOR_WEIGHT)));
        var _ = asked.thenRun(() -> slow &= System.nanoTime() - begun > TimeUnit.MILLISECONDS.toNanos(briefly));
        List<Hit> mine = own.get();
        try {
            List<Team.Found> theirs = waitForTeam ? asked.get() : asked.get(slow ? 0 : briefly, TimeUnit.MILLISECONDS);
            return new Result(merge(mine, hits(theirs, query, snippetChars), query), "");
        } catch (TimeoutException _) {
            slow = true;
            return new Result(mine, "teammates' hits are left out, since their server is slow");
        } catch (ExecutionException e) {
            return new Result(mine, "teammates' hits are left out: " + cause(e));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return new Result(mine, "");
        }
    }

    /** The text of a teammate's document. */
    public Optional<String> read(String id) {
        try {
            return remote.get().flatMap(team -> team.read(id).join());
        } catch (CompletionException e) {
            throw new StorageException(cause(e), e);
        }
    }

    private static String cause(Exception failure) {
        return Text.oneLine(
                String.valueOf(requireNonNullElse(failure.getCause(), failure).getMessage()), 400);
    }

    private static List<Hit> hits(List<Team.Found> found, Query query, IntUnaryOperator snippetChars) {
        var analyzer = new Analyzer();
        var hits = new ArrayList<Hit>();
        for (Team.Found one : found) {
            Document passage =
                    CallerVisibility.current().ofTeammate(one.passage()).orElse(null);
            if (passage == null) {
                continue;
            }
            Snippet snippet = Snippet.of(
                    passage.text(),
                    new IndexStore.Passage(0, passage.text().length()),
                    List.of(new Reason("", query.text(), 0)),
                    analyzer,
                    snippetChars.applyAsInt(hits.size()));
            var fields = new HashMap<>(passage.fields());
            fields.put("author", Text.oneLine(one.author(), 64));
            hits.add(new Hit(
                    Text.oneLine(passage.id(), 200),
                    Text.oneLine(passage.collection(), 64),
                    passage.title(),
                    snippet.text(),
                    one.line() + snippet.line() - 1,
                    one.line() + snippet.lastLine() - 1,
                    Text.oneLine(one.heading(), 100),
                    0,
                    passage.time(),
                    passage.project(),
                    fields,
                    List.of()));
        }
        return hits;
    }

    /**
     * The scores of two indexes cannot be compared, so each list keeps its order, and the next hit is the one whose rank and
     * share of the query's words are worth more. A text that is shown already, as from a folder that two people have, is left out.
     */
    static List<Hit> merge(List<Hit> mine, List<Hit> found, Query query) {
        Set<String> shown = mine.stream().map(Hit::snippet).collect(Collectors.toCollection(HashSet::new));
        List<Hit> theirs =
                found.stream().filter(hit -> shown.add(hit.snippet())).toList();
        var analyzer = new Analyzer();
        Set<String> asked = terms(query.text(), analyzer);
        ToDoubleBiFunction<List<Hit>, Integer> worth = (hits, rank) -> {
            Hit hit = hits.get(rank);
            Set<String> held = terms(hit.title() + " " + hit.heading() + " " + hit.snippet(), analyzer);
            return query.order() == Query.Order.NEWEST
                    ? hit.time().getEpochSecond()
                    : (WITHOUT_WORDS
                                    + asked.stream().filter(held::contains).count()
                                            / (double) Math.max(1, asked.size()))
                            / (RANK_OFFSET + rank);
        };
        var merged = new ArrayList<Hit>();
        for (int own = 0, other = 0; merged.size() < Math.min(query.limit(), mine.size() + theirs.size()); ) {
            if (other == theirs.size()
                    || (own < mine.size() && worth.applyAsDouble(mine, own) >= worth.applyAsDouble(theirs, other))) {
                merged.add(mine.get(own++));
            } else {
                double score = mine.isEmpty()
                        ? 1.0 / (other + 1)
                        : mine.get(Math.min(own, mine.size() - 1)).score();
                merged.add(scored(theirs.get(other++), score, other));
            }
        }
        return merged;
    }

    private static Set<String> terms(String text, Analyzer analyzer) {
        return analyzer.words(text).stream().map(Word::term).collect(Collectors.toSet());
    }

    private static Hit scored(Hit hit, double score, int rank) {
        return new Hit(
                hit.id(),
                hit.collection(),
                hit.title(),
                hit.snippet(),
                hit.line(),
                hit.lastLine(),
                hit.heading(),
                score,
                hit.time(),
                hit.project(),
                hit.fields(),
                List.of(new Reason(
                        "number " + rank + " of your teammates' hits, with the score of its place", "", score)));
    }
}
