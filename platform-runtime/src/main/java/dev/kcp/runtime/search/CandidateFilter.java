package dev.kcp.runtime.search;

import static java.util.stream.Collectors.joining;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.visibility.CallerVisibility;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads the documents of one search's matches, and admits those that pass its filters and that the caller may see. */
final class CandidateFilter {
    private final Stores stores;
    private final Query query;
    private final Function<String, Optional<Document>> documents;
    private final Set<String> checked;
    private final Analyzer analyzer = new Analyzer();
    private final Map<String, BitSet> withheldById = new HashMap<>();
    private boolean hasWithheld;

    /** Takes the ids that are known to pass the query's facets. */
    CandidateFilter(Stores stores, Query query, Function<String, Optional<Document>> documents, Set<String> checked) {
        this.stores = stores;
        this.query = query;
        this.documents = documents;
        this.checked = checked;
    }

    Optional<Candidate> admit(IndexStore.Match match) {
        return documents
                .apply(match.id())
                .filter(document -> query.content().takes(match.passage().code())
                        && query.admits(document)
                        && (checked.contains(document.id()) || hasFacets(document)))
                .flatMap(document -> visible(new Candidate(document, match)));
    }

    /** Whether a match was refused because the caller may not see it. */
    boolean hasWithheld() {
        return hasWithheld;
    }

    /** A passage that is partly withheld is a hit only if what it was found by is in the other part. */
    private Optional<Candidate> visible(Candidate whole) {
        BitSet withheld = withheldById.computeIfAbsent(
                whole.document().id(), _ -> CallerVisibility.current().withheld(whole.document()));
        if (withheld.isEmpty()) {
            return Optional.of(whole);
        }
        var blanked = new Candidate(CallerVisibility.blanked(whole.document(), withheld), whole.match());
        IndexStore.Passage passage = whole.match().passage();
        Set<String> foundBy = analyzer.terms(
                whole.match().reasons().stream().map(Reason::words).collect(joining(" ")));
        foundBy.retainAll(analyzer.terms(whole.text()));
        if (!blanked.text().isBlank()
                && (withheld.get(passage.start(), Math.max(passage.start(), passage.end()))
                                .isEmpty()
                        || (!foundBy.isEmpty() && analyzer.terms(blanked.text()).containsAll(foundBy)))) {
            return Optional.of(blanked);
        }
        hasWithheld = true;
        return Optional.empty();
    }

    private boolean hasFacets(Document document) {
        return query.facets().stream()
                .allMatch(wanted -> document.facets().stream().anyMatch(wanted::isMetBy)
                        || stores.documents().facetsOf(document.group()).stream()
                                .anyMatch(wanted::isMetBy));
    }
}
