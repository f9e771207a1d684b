package dev.kcp.runtime.search.keyword;

import dev.kcp.api.search.Reason;
import java.time.Duration;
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
final class Ranking {
    /** A group's best passage. */
    record Ranked(DocumentCatalog.Item item, int passage, double score, List<Reason> reasons) {}

    private static final double K1 = 1.2;
    private static final double B = 0.75;

    /** A hit loses this share of its score each time that its age, counted from the newest hit, grows e-fold. */
    private static final double AGEING = 0.02;

    private static final double DAY = Duration.ofDays(1).toMillis();

    /** What is known of one group. */
    private static final class Tally {
        final int[] counts;
        final int[] countsInBest;
        final Scope.Sizes sizes;
        DocumentCatalog.Item item;
        int passage;
        double best;
        double score;
        /** The best passages of a document that may give several hits, the worst first. */
        @Nullable
        PriorityQueue<Tally> passages;

        /** One passage of the same whole. */
        Tally(Tally whole, int passage, double score, int[] countsInPassage) {
            sizes = whole.sizes;
            counts = whole.counts;
            item = whole.item;
            this.passage = passage;
            best = score;
            countsInBest = countsInPassage.clone();
        }

        Tally(int probes, DocumentCatalog.Item item, Scope.Sizes sizes) {
            this.sizes = sizes;
            counts = new int[probes];
            countsInBest = new int[probes];
            this.item = item;
        }
    }

    private final Scope scope;
    private final int passagesEach;
    private final Postings[] lists;
    private final double[] rarityOfPassages;
    private final double[] rarityOfGroups;
    private final int[] groupsHaving;
    private final List<Tally> tallies = new ArrayList<>();
    private final @Nullable Tally[] byGroup;

    Ranking(Scope scope, List<Postings> postings, int passagesEach) {
        this.passagesEach = passagesEach;
        this.scope = scope;
        lists = postings.toArray(Postings[]::new);
        groupsHaving = new int[lists.length];
        byGroup = new Tally[scope.namedGroups()];
        double passages = (double) scope.passages();
        rarityOfPassages = postings.stream()
                .mapToDouble(
                        list -> list.probe.weight() * rarity(Math.max(list.size, list.estimate * passages), passages))
                .toArray();
        tally();
        double groups = scope.groups();
        rarityOfGroups = IntStream.range(0, lists.length)
                .mapToDouble(n -> lists[n].probe.weight()
                        * rarity(
                                Math.max(
                                        groupsHaving[n],
                                        groups * (1 - Math.pow(1 - lists[n].estimate, passages / groups))),
                                groups))
                .toArray();
    }

    /** The best groups that have every required probe, and of those with one top, only the first. */
    List<Ranked> best(Predicate<TermQuery> required, boolean bySubgroup, int limit) {
        int[] needed = IntStream.range(0, lists.length)
                .filter(n -> required.test(lists[n].probe))
                .toArray();
        var matching = new ArrayList<Tally>(tallies.size());
        for (Tally tally : tallies) {
            matching.add(tally);
            if (tally.passages != null) {
                tally.passages.stream()
                        .filter(other -> other.passage != tally.passage
                                && IntStream.of(needed).allMatch(n -> other.countsInBest[n] > 0))
                        .forEach(matching::add);
            }
        }
        matching.removeIf(tally -> needed.length > 0 && IntStream.of(needed).anyMatch(n -> tally.counts[n] == 0));
        long newest =
                matching.stream().mapToLong(tally -> tally.item.time).max().orElse(0);
        for (Tally tally : matching) {
            double sum = tally.best;
            for (int n = 0; n < lists.length; n++) {
                sum += asAWhole(tally, n);
            }
            tally.score = sum * (1 - AGEING * Math.log1p((newest - tally.item.time) / DAY));
        }
        var queue = new PriorityQueue<Tally>(
                Math.max(1, matching.size()),
                (a, b) -> a.score != b.score
                        ? Double.compare(b.score, a.score)
                        : a.item.key != b.item.key ? b.item.key - a.item.key : a.passage - b.passage);
        queue.addAll(matching);
        var ranked = new ArrayList<Ranked>();
        var tops = new HashSet<String>();
        while (ranked.size() < limit && !queue.isEmpty()) {
            Tally tally = queue.remove();
            if (bySubgroup || tally.item.group.top.isEmpty() || tops.add(tally.item.group.top)) {
                ranked.add(new Ranked(tally.item, tally.passage, tally.score, reasons(tally)));
            }
        }
        return ranked;
    }

    /** Walks all lists at once, passage by passage. */
    private void tally() {
        var next = new int[lists.length];
        var counts = new int[lists.length];
        Tally tally = null;
        for (int first = earliest(next); first >= 0; first = earliest(next)) {
            int key = lists[first].keys[next[first]];
            DocumentCatalog.Item item = lists[first].items[next[first]];
            if (tally == null || !tally.item.group.equals(item.group)) {
                tally = tallyOf(item);
            }
            double length = item.lengths[key - item.key] / tally.sizes.wordsInPassage();
            double score = 0;
            for (int n = 0; n < lists.length; n++) {
                counts[n] = next[n] < lists[n].size && lists[n].keys[next[n]] == key ? lists[n].counts[next[n]++] : 0;
                groupsHaving[n] += tally.counts[n] == 0 && counts[n] > 0 ? 1 : 0;
                tally.counts[n] += counts[n];
                score += counts[n] == 0 ? 0 : rarityOfPassages[n] * saturation(counts[n], length);
            }
            if (passagesEach > 1 && item.group.number < 0 && item.lengths.length > 1) {
                keep(tally, key - item.key, score, counts);
            }
            if (score > tally.best) {
                tally.best = score;
                tally.item = item;
                tally.passage = key - item.key;
                System.arraycopy(counts, 0, tally.countsInBest, 0, counts.length);
            }
        }
    }

    private void keep(Tally whole, int passage, double score, int[] counts) {
        if (whole.passages == null) {
            whole.passages = new PriorityQueue<>(
                    Comparator.<Tally>comparingDouble(one -> one.best).thenComparingInt(one -> -one.passage));
        }
        if (whole.passages.size() < passagesEach || score > whole.passages.element().best) {
            whole.passages.add(new Tally(whole, passage, score, counts));
            if (whole.passages.size() > passagesEach) {
                whole.passages.remove();
            }
        }
    }

    /** A document that stands alone is met only once, since its passages follow each other. */
    private Tally tallyOf(DocumentCatalog.Item item) {
        int number = item.group.number;
        Tally tally = number < 0 ? null : byGroup[number];
        if (tally == null) {
            tally = new Tally(lists.length, item, scope.sizesOf(item));
            tallies.add(tally);
            if (number >= 0) {
                byGroup[number] = tally;
            }
        }
        return tally;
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

    private double asAWhole(Tally tally, int n) {
        return tally.counts[n] == 0
                ? 0
                : rarityOfGroups[n] * saturation(tally.counts[n], tally.item.group.words / tally.sizes.wordsInGroup());
    }

    private List<Reason> reasons(Tally tally) {
        double length = tally.item.lengths[tally.passage] / tally.sizes.wordsInPassage();
        var reasons = new ArrayList<Reason>();
        double sum = 0;
        for (int n = 0; n < lists.length; n++) {
            if (tally.counts[n] > 0) {
                double score = rarityOfPassages[n] * saturation(tally.countsInBest[n], length) + asAWhole(tally, n);
                TermQuery probe = lists[n].probe;
                reasons.add(new Reason(
                        probe.what() + ": " + tally.countsInBest[n] + " in this passage, " + tally.counts[n]
                                + " in the whole",
                        probe.words(),
                        score));
                sum += score;
            }
        }
        if (sum - tally.score > 1e-9) {
            reasons.add(new Reason("older than the newest match", "", tally.score - sum));
        }
        return reasons;
    }

    private static double rarity(double having, double all) {
        return Math.log(1 + (Math.max(0, all - having) + 0.5) / (having + 0.5));
    }

    /** Takes the length as a multiple of the usual one. */
    private static double saturation(int count, double length) {
        return count * (K1 + 1) / (count + K1 * (1 - B + B * length));
    }
}
