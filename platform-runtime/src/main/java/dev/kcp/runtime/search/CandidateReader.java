package dev.kcp.runtime.search;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Role;
import dev.kcp.runtime.search.keyword.KeywordIndex;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.document.ChangeFeed;
import dev.kcp.runtime.store.original.Originals;
import dev.kcp.runtime.store.visibility.CallerVisibility;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Reads the text behind the matches of one search: each document once, and of a long original only the passage. */
final class CandidateReader {
    private final Stores stores;
    private final IndexStore index;
    private final CallerVisibility caller = CallerVisibility.current();
    private final Map<String, Optional<Document>> documents = new ConcurrentHashMap<>();

    CandidateReader(Stores stores, IndexStore index) {
        this.stores = stores;
        this.index = index;
    }

    Optional<Document> document(String id) {
        return documents.computeIfAbsent(id, stores::document);
    }

    Optional<Candidate> candidate(IndexStore.Match match) {
        return inWindow(match).or(() -> document(match.id()).map(document -> new Candidate(document, match)));
    }

    private Optional<Candidate> inWindow(IndexStore.Match match) {
        if (!(index instanceof KeywordIndex builtIn)
                || match.passage().role() != Role.TEXT
                || !Originals.isId(match.id())
                || !isUpToDate(match.id())) {
            return Optional.empty();
        }
        return builtIn.window(match)
                .flatMap(window -> stores.originals()
                        .withoutText(match.id())
                        .map(original -> original.withText(window.text()))
                        .filter(original -> !caller.needsWholeText(original))
                        .map(original -> new Candidate(original, match, window.passage(), window.lineOffset(), null)));
    }

    /** The index's copy of an original is older than a {@code kcp forget} that has just changed it. */
    private boolean isUpToDate(String id) {
        ChangeFeed feed = stores.originals().feed();
        return feed.positionOf(id) <= index.checkpoint(feed.name());
    }
}
