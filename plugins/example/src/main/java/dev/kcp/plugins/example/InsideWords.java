package dev.kcp.plugins.example;

import dev.kcp.api.search.IndexStore.Match;
import dev.kcp.api.search.IndexStore.Passage;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Retriever;
import java.util.List;
import java.util.function.Supplier;

/** Finds a note by letters from the middle of a word, which a keyword index cannot. */
record InsideWords(Notes notes) implements Retriever {
    private static final int MIN_LETTERS = 4;
    private static final double HALF_A_KEYWORD_MATCH = 0.5;

    @Override
    public List<Match> find(Query query, Supplier<List<Match>> byWords) {
        String letters = query.text().strip();
        if (letters.length() < MIN_LETTERS || !query.covers(Note.COLLECTION)) {
            return List.of();
        }
        return notes.containing(letters, query.limit()).stream()
                .map(note -> new Match(note.id(), new Passage(0, note.text().length()), HALF_A_KEYWORD_MATCH))
                .toList();
    }
}
