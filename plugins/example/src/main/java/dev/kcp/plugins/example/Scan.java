package dev.kcp.plugins.example;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore.Entry;
import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.IndexStore.Passage;
import dev.kcp.api.search.Query;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Answers one query by reading every passage. Each term that a passage has adds to its score, and a rare one adds more. */
record Scan(Query query) {
    private record Found(Document document, Passage passage, List<Term> terms) {}

    List<Match> over(Collection<Entry> all) {
        boolean byTime = query.order() == Query.Order.NEWEST;
        List<Term> asked = Term.in(query.text());
        List<Term> required =
                asked.stream().filter(term -> byTime || term.isPhrase()).toList();
        List<Found> matching = all.stream()
                .filter(entry -> isWanted(entry.document(), all))
                .flatMap(entry -> entry.passages().stream().map(passage -> read(entry.document(), passage, asked)))
                .filter(found -> query.content().takes(found.passage().code()))
                .filter(found -> found.terms().containsAll(required)
                        && (byTime || !found.terms().isEmpty()))
                .toList();

        Map<Term, Double> passagesWith = matching.stream()
                .flatMap(found -> found.terms().stream())
                .collect(Collectors.groupingBy(term -> term, Collectors.summingDouble(_ -> 1)));
        ToDoubleFunction<Found> score = found -> found.terms().stream()
                .mapToDouble(term -> Math.log1p(matching.size() / passagesWith.getOrDefault(term, 1.0)))
                .sum();

        var given = new HashMap<String, Integer>();
        return matching.stream()
                .sorted(Comparator.<Found>comparingDouble(byTime ? _ -> 0 : score)
                        .thenComparing(found -> found.document().time())
                        .reversed())
                .filter(found -> given.merge(unit(found.document()), 1, Integer::sum) <= mostHits(found.document()))
                .limit(query.limit())
                .map(found -> new Match(
                        found.document().id(),
                        found.document().group(),
                        found.passage(),
                        score.applyAsDouble(found),
                        List.of()))
                .toList();
    }

    private static Found read(Document document, Passage passage, List<Term> asked) {
        String title = document.group().isEmpty() ? document.title() : "";
        String text = Term.spelling(title) + Term.spelling(document.text().substring(passage.start(), passage.end()));
        return new Found(
                document,
                passage,
                asked.stream().filter(term -> text.contains(term.spelling())).toList());
    }

    private boolean isWanted(Document document, Collection<Entry> all) {
        return query.admits(document)
                && query.facets().stream()
                        .allMatch(wanted -> all.stream()
                                .map(Entry::document)
                                .filter(part -> part.facets().stream().anyMatch(wanted::isMetBy))
                                .anyMatch(part -> unit(part).equals(unit(document))));
    }

    /** What gives one hit: a group, or a document that is in none. */
    private String unit(Document document) {
        String group = query.subgroups() ? document.group() : document.group().split("/", -1)[0];
        return group.isEmpty() ? document.id() : "group " + group;
    }

    private int mostHits(Document document) {
        return document.group().isEmpty() ? query.passagesEach() : 1;
    }
}
