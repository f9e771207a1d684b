package dev.kcp.runtime.search.keyword;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.kcp.api.project.Project;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.Query;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The documents that pass a query's filters. A word's rarity is judged among these, and not in the whole index. */
final class Scope {
    /** What decides a scope. */
    record Key(
            Set<String> collections,
            Set<String> leftOut,
            Set<String> ids,
            @Nullable Project project,
            Instant since,
            Instant until,
            Set<Facet> facets,
            Query.Content content,
            boolean subgroups) {
        static Key of(Query query) {
            return new Key(
                    query.collections(),
                    query.leftOut(),
                    query.ids(),
                    query.project(),
                    query.since(),
                    query.until(),
                    query.facets(),
                    query.content(),
                    query.subgroups());
        }
    }

    /** The sizes of one collection. Lengths are compared within it, since a command is no short conversation. */
    static final class Sizes {
        private long words;
        private long passages;
        private double groups;

        double wordsInPassage() {
            return Math.max(1, (double) words / passages);
        }

        double wordsInGroup() {
            return Math.max(1, words / groups);
        }
    }

    private final DocumentCatalog catalogue;
    private final Query.Content content;
    private final BitSet allowed = new BitSet();
    private final Map<String, Sizes> sizes = new HashMap<>();
    private @Nullable BitSet passing;

    /** Takes, for each facet of the query and for its ids, the keys of the documents that have it. */
    Scope(DocumentCatalog catalogue, Query query, List<List<Integer>> keysByFacet) {
        this.catalogue = catalogue;
        content = query.content();
        List<Set<DocumentCatalog.Group>> having = keysByFacet.stream()
                .map(keys -> keys.stream()
                        .map(catalogue::positionOf)
                        .filter(at -> at >= 0)
                        .map(at -> catalogue.get(at).group)
                        .collect(toSet()))
                .toList();
        long since = millis(query.since());
        long until = millis(query.until());
        var wanted = new IdentityHashMap<DocumentCatalog.Place, Optional<Sizes>>();
        for (int at = 0; at < catalogue.size(); at++) {
            DocumentCatalog.Item item = catalogue.get(at);
            Optional<Sizes> collection = wanted.computeIfAbsent(item.place, place -> sizesIfWanted(place, query));
            if (collection.isPresent()
                    && item.time >= since
                    && item.time < until
                    && (item.group.isSubgroup || !query.subgroups())
                    && (having.isEmpty() || having.stream().allMatch(groups -> groups.contains(item.group)))) {
                allowed.set(at);
                collection.get().words += item.words;
                collection.get().passages += item.lengths.length;
                collection.get().groups += 1.0 / item.group.documents;
            }
        }
    }

    /** The document that has this passage, if it passes. */
    DocumentCatalog.@Nullable Item itemOf(int passage) {
        int at = catalogue.positionOf(passage);
        return at >= 0 && allowed.get(at) ? catalogue.get(at) : null;
    }

    /** Whether a passage is of the kind that is asked for. */
    boolean takes(int passage) {
        return content == Query.Content.ANY || content.takes(catalogue.isCode(passage));
    }

    /** The keys of the passages that pass. */
    BitSet passing() {
        if (passing == null) {
            var keys = new BitSet(endKey());
            items().forEach(item -> {
                for (int key = item.key; key < item.key + item.lengths.length; key++) {
                    keys.set(key, takes(key));
                }
            });
            passing = keys;
        }
        return passing;
    }

    Stream<DocumentCatalog.Item> items() {
        return allowed.stream().mapToObj(catalogue::get);
    }

    /** The key of the first passage that passes, and one more than that of the last; equal if none does. */
    int firstKey() {
        return allowed.isEmpty() ? 0 : catalogue.get(allowed.nextSetBit(0)).key;
    }

    int endKey() {
        return allowed.isEmpty()
                ? 0
                : catalogue.get(allowed.length() - 1).key + catalogue.get(allowed.length() - 1).lengths.length;
    }

    /** One more than the last key of the whole index. */
    int endOfIndex() {
        return catalogue.end();
    }

    int namedGroups() {
        return catalogue.namedGroups();
    }

    Sizes sizesOf(DocumentCatalog.Item item) {
        return requireNonNull(sizes.get(item.place.collection()));
    }

    long passages() {
        return sizes.values().stream()
                .mapToLong(collection -> collection.passages)
                .sum();
    }

    double groups() {
        return sizes.values().stream()
                .mapToDouble(collection -> collection.groups)
                .sum();
    }

    private Optional<Sizes> sizesIfWanted(DocumentCatalog.Place place, Query query) {
        return query.covers(place.collection())
                        && (query.project() == null || query.project().contains(place.project()))
                ? Optional.of(sizes.computeIfAbsent(place.collection(), _ -> new Sizes()))
                : Optional.empty();
    }

    private static long millis(Instant time) {
        return TimeUnit.MILLISECONDS.convert(Instant.EPOCH.until(time));
    }
}
