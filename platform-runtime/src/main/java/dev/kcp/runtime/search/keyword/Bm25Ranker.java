package dev.kcp.runtime.search.keyword;

import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Role;
import dev.kcp.runtime.search.query.ParsedQuery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Scores each group by BM25 twice, for its best passage and as a whole, and adds the two: the first finds the place
 * where the words meet, the second the conversation that is about them.
 */
final class Bm25Ranker {
    /** A group's best passage. */
    record Ranked(DocumentCatalog.Item item, int passage, double score, List<Reason> reasons) {}

    /** Beside conversations, code and output count this much unless the query is literal. */
    private static final double OUTPUT_WEIGHT = 0.7;

    /** So that another passage stands for its conversation, if one matches. */
    private static final double REWOUND_WEIGHT = 0.1;

    /** So that a short note is among the candidates beside long sessions. */
    private static final double PINNED_WEIGHT = 2;

    /** The term counts and the best passage of one group. */
    private static final class Accumulator {
        final int[] counts;
        final int[] countsInBest;
        final FilteredDocuments.Sizes sizes;
        DocumentCatalog.Item item;
        int passage;
        double best;
        double score;

        /** The best factor for the time of any document that matched; 0 unless the query names a time. */
        double timeFactor;
        /** The best passages of a document that may give several hits, the worst first. */
        @Nullable
        PriorityQueue<Accumulator> passages;

        /** One passage of the same whole. */
        Accumulator(Accumulator whole, int passage, double score, int[] countsInPassage) {
            sizes = whole.sizes;
            counts = whole.counts;
            item = whole.item;
            this.passage = passage;
            best = score;
            countsInBest = countsInPassage.clone();
        }

        Accumulator(int termQueries, DocumentCatalog.Item item, FilteredDocuments.Sizes sizes) {
            this.sizes = sizes;
            counts = new int[termQueries];
            countsInBest = new int[termQueries];
            this.item = item;
        }
    }

    private final FilteredDocuments scope;
    private final ParsedQuery query;
    private final boolean prefersProse;
    private final int passagesEach;
    private final Postings[] lists;
    private final double[] passageIdf;
    private final double[] groupIdf;
    private final int[] groupFreq;
    private final List<Accumulator> accumulators = new ArrayList<>();
    private final @Nullable Accumulator[] byGroup;

    Bm25Ranker(FilteredDocuments scope, List<Postings> postings, ParsedQuery query, int passagesEach) {
        this.query = query;
        prefersProse = !query.intent().isLiteral() && scope.hasConversations();
        this.passagesEach = passagesEach;
        this.scope = scope;
        lists = postings.toArray(Postings[]::new);
        groupFreq = new int[lists.length];
        byGroup = new Accumulator[scope.namedGroups()];
        double passages = (double) scope.passages();
        passageIdf = postings.stream()
                .mapToDouble(list ->
                        list.termQuery.weight() * Bm25.idf(Math.max(list.size, list.estimate * passages), passages))
                .toArray();
        accumulate();
        double groups = scope.groups();
        groupIdf = IntStream.range(0, lists.length)
                .mapToDouble(n -> lists[n].termQuery.weight()
                        * Bm25.idf(
                                Math.max(
                                        groupFreq[n],
                                        groups * (1 - Math.pow(1 - lists[n].estimate, passages / groups))),
                                groups))
                .toArray();
    }

    /**
     * The passages of the best {@code limit} groups that match every required term query, the best first. Subgroups of one
     * group count as one unless {@code bySubgroup}. A conversation may give several passages.
     */
    List<Ranked> best(Predicate<TermQuery> required, boolean bySubgroup, int limit) {
        int[] needed = IntStream.range(0, lists.length)
                .filter(n -> required.test(lists[n].termQuery))
                .toArray();
        var matching = new ArrayList<Accumulator>(accumulators.size());
        for (Accumulator acc : accumulators) {
            matching.add(acc);
            if (acc.passages != null) {
                acc.passages.stream()
                        .filter(other -> other.passage != acc.passage
                                && IntStream.of(needed).allMatch(n -> other.countsInBest[n] > 0))
                        .forEach(matching::add);
            }
        }
        matching.removeIf(acc -> needed.length > 0 && IntStream.of(needed).anyMatch(n -> acc.counts[n] == 0));
        var time = new TimeWeight(
                query.date(),
                matching.stream().mapToLong(acc -> acc.item.time).max().orElse(0));
        for (Accumulator acc : matching) {
            double sum = acc.best;
            for (int n = 0; n < lists.length; n++) {
                sum += groupScore(acc, n);
            }
            acc.score = sum * kindWeight(acc) * Math.max(acc.timeFactor, time.factor(acc.item.time));
        }
        var queue = new PriorityQueue<Accumulator>(
                Math.max(1, matching.size()),
                (a, b) -> a.score != b.score
                        ? Double.compare(b.score, a.score)
                        : a.item.key != b.item.key ? b.item.key - a.item.key : a.passage - b.passage);
        queue.addAll(matching);
        var ranked = new ArrayList<Ranked>();
        var tops = new HashSet<String>();
        var conversations = new ArrayList<DocumentCatalog.Group>();
        for (int hits = 0; hits < limit && !queue.isEmpty(); ) {
            Accumulator acc = queue.remove();
            boolean isNew = bySubgroup || acc.item.group.top.isEmpty() || tops.add(acc.item.group.top);
            hits += isNew ? 1 : 0;
            if (acc.item.isConversation() && !query.intent().isLiteral()) {
                if (isNew || conversations.size() < limit) {
                    conversations.add(acc.item.group);
                }
            } else if (isNew) {
                ranked.add(new Ranked(acc.item, acc.passage, acc.score, reasons(acc, time)));
            }
        }
        if (!conversations.isEmpty()) {
            ranked.addAll(new ExchangeRanker(scope, lists, passageIdf, groupIdf, query, time).best(conversations));
            ranked.sort(Comparator.comparingDouble(Ranked::score).reversed());
        }
        return ranked;
    }

    private double kindWeight(Accumulator acc) {
        return acc.item.role(acc.passage) == Role.PINNED
                ? PINNED_WEIGHT
                : prefersProse && acc.item.group.number < 0 && scope.isCode(acc.item.key + acc.passage)
                        ? OUTPUT_WEIGHT
                        : 1;
    }

    /** Scores document-at-a-time: walks all postings lists together, passage by passage. */
    private void accumulate() {
        var next = new int[lists.length];
        var counts = new int[lists.length];
        Accumulator acc = null;
        var named = new TimeWeight(query.date(), 0);
        int dated = 0;
        for (int first = earliest(next); first >= 0; first = earliest(next)) {
            int key = lists[first].keys[next[first]];
            DocumentCatalog.Item item = lists[first].items[next[first]];
            if (acc == null || !acc.item.group.equals(item.group)) {
                acc = accumulatorOf(item);
            }
            if (query.date().isPresent() && dated != item.key) {
                dated = item.key;
                acc.timeFactor = Math.max(acc.timeFactor, named.factor(item.time));
            }
            Role role = item.role(key - item.key);
            double length = item.lengths[key - item.key] / acc.sizes.wordsInPassage(role);
            double score = 0;
            for (int n = 0; n < lists.length; n++) {
                counts[n] = next[n] < lists[n].size && lists[n].keys[next[n]] == key ? lists[n].counts[next[n]++] : 0;
                groupFreq[n] += acc.counts[n] == 0 && counts[n] > 0 ? 1 : 0;
                acc.counts[n] += counts[n];
                score += passageIdf[n] * Bm25.tfNorm(counts[n], length);
            }
            score *= role == Role.REWOUND ? REWOUND_WEIGHT : 1;
            if (passagesEach > 1 && item.group.number < 0 && item.lengths.length > 1) {
                keep(acc, key - item.key, score, counts);
            }
            if (score > acc.best) {
                acc.best = score;
                acc.item = item;
                acc.passage = key - item.key;
                System.arraycopy(counts, 0, acc.countsInBest, 0, counts.length);
            }
        }
    }

    private void keep(Accumulator whole, int passage, double score, int[] counts) {
        if (whole.passages == null) {
            whole.passages = new PriorityQueue<>(
                    Comparator.<Accumulator>comparingDouble(one -> one.best).thenComparingInt(one -> -one.passage));
        }
        if (whole.passages.size() < passagesEach || score > whole.passages.element().best) {
            whole.passages.add(new Accumulator(whole, passage, score, counts));
            if (whole.passages.size() > passagesEach) {
                whole.passages.remove();
            }
        }
    }

    /** A document that stands alone is met only once, since its passages follow each other. */
    private Accumulator accumulatorOf(DocumentCatalog.Item item) {
        int number = item.group.number;
        Accumulator acc = number < 0 ? null : byGroup[number];
        if (acc == null) {
            acc = new Accumulator(lists.length, item, scope.sizesOf(item));
            accumulators.add(acc);
            if (number >= 0) {
                byGroup[number] = acc;
            }
        }
        return acc;
    }

    /** The list whose next passage comes first; negative when all are at their end. */
    private int earliest(int[] next) {
        int first = -1;
        for (int n = 0; n < lists.length; n++) {
            if (next[n] < lists[n].size && (first < 0 || lists[n].keys[next[n]] < lists[first].keys[next[first]])) {
                first = n;
            }
        }
        return first;
    }

    private double groupScore(Accumulator acc, int n) {
        return groupIdf[n] * Bm25.tfNorm(acc.counts[n], acc.item.group.words / acc.sizes.wordsInGroup());
    }

    private List<Reason> reasons(Accumulator acc, TimeWeight time) {
        Role role = acc.item.role(acc.passage);
        double length = acc.item.lengths[acc.passage] / acc.sizes.wordsInPassage(role);
        var reasons = new ArrayList<Reason>();
        double sum = 0;
        for (int n = 0; n < lists.length; n++) {
            if (acc.counts[n] > 0) {
                double score = passageIdf[n]
                                * Bm25.tfNorm(acc.countsInBest[n], length)
                                * (role == Role.REWOUND ? REWOUND_WEIGHT : 1)
                        + groupScore(acc, n);
                TermQuery termQuery = lists[n].termQuery;
                reasons.add(new Reason(
                        termQuery.what() + ": " + acc.countsInBest[n] + " in this passage, " + acc.counts[n]
                                + " in the whole",
                        termQuery.words(),
                        score));
                sum += score;
            }
        }
        double weighted = sum * kindWeight(acc);
        addUnlessZero(reasons, role == Role.PINNED ? "kept on purpose" : "code or output", weighted - sum);
        addUnlessZero(reasons, time.what(), acc.score - weighted);
        return reasons;
    }

    static void addUnlessZero(List<Reason> reasons, String what, double score) {
        if (Math.abs(score) > 1e-9) {
            reasons.add(new Reason(what, "", score));
        }
    }
}
