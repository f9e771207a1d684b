package dev.kcp.plugins.example;

import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Reranker;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Moves up the notes that call themselves urgent. */
record UrgentFirst(Notes notes) implements Reranker {
    private static final int MAX_NOTES = 20;
    private static final Reason URGENT = new Reason("an urgent note", "", 1);
    private static final Reason NO_CHANGE = new Reason("", "", 0);

    @Override
    public List<Reason> rerank(Query query, List<Candidate> candidates) {
        Set<String> urgent =
                notes.containing("urgent", MAX_NOTES).stream().map(Note::id).collect(Collectors.toSet());
        return candidates.stream()
                .map(candidate -> urgent.contains(candidate.match().id()) ? URGENT : NO_CHANGE)
                .toList();
    }
}
