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
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;

/** Admits the matches of one search that pass its filters and that the caller may see. */
final class CandidateFilter {
    private final Stores stores;
    private final Query query;
    private final CandidateReader reader;
    private final Set<String> checked;
    private final Analyzer analyzer = new Analyzer();
    private final IdentityHashMap<Document, BitSet> withheldOf = new IdentityHashMap<>();
    private boolean hasWithheld;

    /** Takes the ids that are known to pass the query's facets. */
    CandidateFilter(Stores stores, Query query, CandidateReader reader, Set<String> checked) {
        this.stores = stores;
        this.query = query;
        this.reader = reader;
        this.checked = checked;
    }

    Optional<Candidate> admit(IndexStore.Match match) {
        return reader.candidate(match)
                .filter(candidate -> query.content().takes(match.passage().code())
                        && query.admits(candidate.document())
                        && (checked.contains(match.id()) || hasFacets(candidate.document())))
                .flatMap(this::visible);
    }

    /** Whether a match was refused because the caller may not see it. */
    boolean hasWithheld() {
        return hasWithheld;
    }

    /** A passage that is partly withheld is a hit only if what it was found by is in the other part. */
    private Optional<Candidate> visible(Candidate whole) {
        BitSet withheld = withheldOf.computeIfAbsent(whole.document(), CallerVisibility.current()::withheld);
        if (withheld.isEmpty()) {
            return Optional.of(whole);
        }
        Candidate blanked = whole.in(CallerVisibility.blanked(whole.document(), withheld));
        IndexStore.Passage passage = whole.passage();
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
