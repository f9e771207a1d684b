package dev.kcp.runtime.search;

import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Reason;
import dev.kcp.api.search.Role;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.search.analysis.Analyzer;
import dev.kcp.runtime.search.analysis.Word;
import dev.kcp.runtime.search.analysis.WordSplitter;
import dev.kcp.runtime.search.chunk.Chunking;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A match with its document, on its way to becoming a hit.
 *
 * @param document its text may be only a {@link TextWindow}
 * @param passage where the match lies in that text
 * @param lineOffset what to add to the number of a line of that text
 * @param later the match that changed or rejected what this one says
 */
record Candidate(
        Document document,
        IndexStore.Match match,
        IndexStore.Passage passage,
        int lineOffset,
        @Nullable Candidate later) {

    Candidate(Document document, IndexStore.Match match) {
        this(document, match, match.passage(), 0, null);
    }

    Candidate in(Document other) {
        return new Candidate(other, match, passage, lineOffset, later);
    }

    Candidate overruledBy(Candidate other) {
        return new Candidate(document, match, passage, lineOffset, other);
    }

    double score() {
        return match.score();
    }

    Role role() {
        return match.passage().role();
    }

    /** The passage. The index may be a moment behind a document that was replaced. */
    String text() {
        int end = Math.clamp(passage.end(), 0, document.text().length());
        return document.text().substring(Math.clamp(passage.start(), 0, end), end);
    }

    /** The passage's words in lower case, without the cost of stemming. */
    Stream<String> plainWords() {
        Stream.Builder<String> words = Stream.builder();
        WordSplitter.split(text().toLowerCase(Locale.ROOT), (kind, chars, start, end) -> {
            if (kind != Word.Kind.OPERATOR) {
                words.add(new String(chars, start, end - start));
            }
        });
        return words.build();
    }

    Candidate plus(String what, double score) {
        return new Candidate(document, Fusion.plus(match, new Reason(what, "", score)), passage, lineOffset, later);
    }

    Hit toHit(Query query, int snippetChars, Analyzer analyzer) {
        List<Reason> marks =
                match.reasons().stream().allMatch(reason -> reason.words().isEmpty())
                        ? List.of(new Reason("", query.text(), 0))
                        : match.reasons();
        Snippet snippet = Snippet.of(document.text(), passage, marks, analyzer, snippetChars);
        var fields = new HashMap<>(document.fields());
        if (!document.group().isEmpty() && fields.containsKey(Document.SESSION_ID)) {
            fields.put(Hit.EXCHANGE, document.id() + "@" + (role().isMessage() ? line() : snippet.line()));
        }
        if (role() != Role.TEXT) {
            fields.put(Hit.ROLE, role().name().toLowerCase(Locale.ROOT));
        }
        if (later != null) {
            fields.put(Hit.LATER, later.document.id() + "@" + later.line());
        }
        return new Hit(
                document.id(),
                document.collection(),
                document.title(),
                snippet.text(),
                lineOffset + snippet.line(),
                lineOffset + snippet.lastLine(),
                Chunking.title(document.text(), passage),
                match.score(),
                document.time(),
                document.project(),
                Map.copyOf(fields),
                match.reasons());
    }

    private int line() {
        return 1
                + Text.newlines(
                        document.text(),
                        0,
                        Math.clamp(passage.start(), 0, document.text().length()));
    }
}
