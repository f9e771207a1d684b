package dev.kcp.runtime.search.keyword;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.kcp.api.project.Project;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Role;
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

/** The documents that pass a query's filters: its scope. IDF and average lengths are computed over these, not over the whole index. */
final class FilteredDocuments {
    /** The parts of a query that decide its scope. */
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
        private long messages;
        private long messageWords;
        private long exchanges;

        private void add(DocumentCatalog.Item item) {
            words += item.words;
            passages += item.lengths.length;
            groups += 1.0 / item.group.documents;
            messages += item.messages;
            messageWords += item.messageWords;
            exchanges += item.exchanges;
        }

        /** The average of passages like one with this role. */
        double wordsInPassage(Role role) {
            return Math.max(
                    1,
                    role.isMessage()
                            ? (double) messageWords / Math.max(1, messages)
                            : (double) (words - messageWords) / Math.max(1, passages - messages));
        }

        double wordsInExchange() {
            return Math.max(1, words / Math.max(groups, (double) exchanges));
        }

        double messageWordsInExchange() {
            return Math.max(1, messageWords / Math.max(groups, (double) exchanges));
        }

        double messageWordsInGroup() {
            return Math.max(1, messageWords / groups);
        }

        double wordsInGroup() {
            return Math.max(1, words / groups);
        }
    }

    private final DocumentCatalog catalog;
    private final Query.Content content;
    private final BitSet allowed = new BitSet();
    private final Map<String, Sizes> sizes = new HashMap<>();
    private @Nullable BitSet passing;

    /** Takes, for each facet of the query and for its ids, the keys of the documents that have it. */
    FilteredDocuments(DocumentCatalog catalog, Query query, List<List<Integer>> keysByFacet) {
        this.catalog = catalog;
        content = query.content();
        List<Set<DocumentCatalog.Group>> having = keysByFacet.stream()
                .map(keys -> keys.stream()
                        .map(catalog::positionOf)
                        .filter(at -> at >= 0)
                        .map(at -> catalog.get(at).group)
                        .collect(toSet()))
                .toList();
        long since = millis(query.since());
        long until = millis(query.until());
        var wanted = new IdentityHashMap<DocumentCatalog.Place, Optional<Sizes>>();
        for (int at = 0; at < catalog.size(); at++) {
            DocumentCatalog.Item item = catalog.get(at);
            Optional<Sizes> collection = wanted.computeIfAbsent(item.place, place -> sizesIfWanted(place, query));
            if (collection.isPresent()
                    && item.time >= since
                    && item.time < until
                    && (item.group.isSubgroup || !query.subgroups())
                    && (having.isEmpty() || having.stream().allMatch(groups -> groups.contains(item.group)))) {
                allowed.set(at);
                collection.get().add(item);
            }
        }
    }

    /** The document that has this passage, if it passes. */
    DocumentCatalog.@Nullable Item itemOf(int passage) {
        int at = catalog.positionOf(passage);
        return at >= 0 && allowed.get(at) ? catalog.get(at) : null;
    }

    /** Whether a passage is of the kind that is asked for. */
    boolean takes(int passage) {
        return content == Query.Content.ANY || content.takes(catalog.isCode(passage));
    }

    boolean isCode(int passage) {
        return catalog.isCode(passage);
    }

    boolean hasConversations() {
        return sizes.values().stream().anyMatch(collection -> collection.messages > 0);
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
        return allowed.stream().mapToObj(catalog::get);
    }

    /** The key of the first passage that passes, and one more than that of the last; equal if none does. */
    int firstKey() {
        return allowed.isEmpty() ? 0 : catalog.get(allowed.nextSetBit(0)).key;
    }

    int endKey() {
        return allowed.isEmpty()
                ? 0
                : catalog.get(allowed.length() - 1).key + catalog.get(allowed.length() - 1).lengths.length;
    }

    /** One more than the last key of the whole index. */
    int endOfIndex() {
        return catalog.end();
    }

    int namedGroups() {
        return catalog.namedGroups();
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
