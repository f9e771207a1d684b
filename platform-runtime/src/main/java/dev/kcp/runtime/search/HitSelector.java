package dev.kcp.runtime.search;

import static java.util.stream.Collectors.toSet;

import dev.kcp.api.search.Hit;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Role;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.analysis.StopWords;
import dev.kcp.runtime.search.query.ParsedQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/** Turns ranked matches into hits. It reads the best few before it settles their order, and leaves out what repeats itself. */
final class HitSelector {
    /** How many matches are read first. It does not depend on the limit, so that the pages of a result fit together. */
    private static final int WINDOW = 14;

    /** A passage with this share of its words in a better one says nothing new. */
    private static final double MAX_OVERLAP = 0.7;

    /** In a shorter passage, one other word can be all that matters. */
    private static final int MIN_WORDS = 15;

    private final Query query;
    private final ParsedQuery parsed;
    private final CandidateFilter filter;
    private final int hitsPerConversation;
    private final Analyzer analyzer = new Analyzer();
    private final Map<String, Integer> hitsByUnit = new HashMap<>();
    private final List<Set<String>> wordsShown = new ArrayList<>();

    HitSelector(Query query, ParsedQuery parsed, CandidateFilter filter, int hitsPerConversation) {
        this.query = query;
        this.parsed = parsed;
        this.filter = filter;
        this.hitsPerConversation = hitsPerConversation;
    }

    List<Hit> select(List<IndexStore.Match> matches, IntUnaryOperator snippetChars) {
        List<IndexStore.Match> best = matches.subList(0, Math.min(WINDOW, matches.size()));
        boolean reorders = query.order() == Query.Order.BEST
                && !parsed.intent().isLiteral()
                && best.stream().anyMatch(match -> match.passage().role().isMessage());
        var hits = new ArrayList<Hit>();
        Consumer<Candidate> offer = candidate -> {
            if (hits.size() < query.limit() && take(candidate)) {
                hits.add(candidate.toHit(query, snippetChars.applyAsInt(hits.size()), analyzer));
            }
        };
        if (reorders) {
            reordered(best).forEach(offer);
        }
        for (int n = reorders ? best.size() : 0; n < matches.size() && hits.size() < query.limit(); n++) {
            IndexStore.Match match = matches.get(n);
            if (match.group().isEmpty() || hasRoom(match, match.group())) {
                filter.admit(match).ifPresent(offer);
            }
        }
        return hits;
    }

    private List<Candidate> reordered(List<IndexStore.Match> matches) {
        List<Candidate> read =
                matches.stream().flatMap(match -> filter.admit(match).stream()).toList();
        return new Supersession(parsed, analyzer).apply(new WordingPrior(parsed.intent()).apply(read));
    }

    private boolean hasRoom(IndexStore.Match match, String group) {
        return hitsByUnit.getOrDefault(Fusion.unit(match.id(), group, match.passage(), query), 0)
                < (match.passage().role() == Role.TEXT || group.isEmpty() ? 1 : hitsPerConversation);
    }

    private boolean take(Candidate candidate) {
        IndexStore.Match match = candidate.match();
        String group = candidate.document().group();
        if (!hasRoom(match, group)
                || (hitsPerConversation > 1 && match.passage().role() != Role.TEXT && isRepeat(candidate))) {
            return false;
        }
        hitsByUnit.merge(Fusion.unit(match.id(), group, match.passage(), query), 1, Integer::sum);
        return true;
    }

    /** A passage that differs in a number, or that a later one has overruled, is no repeat. Nor is any hit of a literal query. */
    private boolean isRepeat(Candidate candidate) {
        if (parsed.intent().isLiteral() || query.order() != Query.Order.BEST) {
            return false;
        }
        Set<String> words = candidate
                .plainWords()
                .filter(word -> !StopWords.isGrammar(word))
                .collect(toSet());
        for (Set<String> shown : candidate.later() == null ? wordsShown : List.<Set<String>>of()) {
            List<String> others =
                    words.stream().filter(word -> !shown.contains(word)).toList();
            if (others.size() <= (1 - MAX_OVERLAP) * words.size()
                    && others.stream()
                            .noneMatch(word -> words.size() < MIN_WORDS
                                    ? !StopWords.isGeneral(word)
                                    : Character.isDigit(word.charAt(0)))) {
                return true;
            }
        }
        wordsShown.add(words);
        return false;
    }
}
