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
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Answers one query by reading every passage. A passage scores the number of words and phrases that it has. */
final class Scan {
    /** A word or a phrase, spelt as {@link #spaced} spells it. A prefix lacks the last space. */
    private record Term(String text, boolean required) {}

    private record Found(Document document, Passage passage, long score) {}

    private static final Pattern TERM = Pattern.compile("\"[^\"]*\"|[\\p{L}\\p{N}]+\\*?");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");

    private final Query query;
    private final boolean byTime;
    private final List<Term> terms;

    Scan(Query query) {
        this.query = query;
        byTime = query.order() == Query.Order.NEWEST;
        terms = TERM.matcher(query.text())
                .results()
                .map(found -> term(found.group()))
                .filter(term -> !term.text().isBlank())
                .toList();
    }

    List<Match> over(Collection<Entry> all) {
        Comparator<Found> first = Comparator.<Found>comparingLong(found -> byTime ? 0 : found.score())
                .thenComparing(found -> found.document().time())
                .reversed();
        var given = new HashMap<String, Integer>();
        return all.stream()
                .filter(entry -> isWanted(entry.document(), all))
                .flatMap(entry -> entry.passages().stream().flatMap(passage -> score(entry.document(), passage)))
                .sorted(first)
                .filter(found -> given.merge(unit(found.document()), 1, Integer::sum)
                        <= (found.document().group().isEmpty() ? query.passagesEach() : 1))
                .limit(query.limit())
                .map(found -> new Match(
                        found.document().id(), found.document().group(), found.passage(), (double) found.score(), List.of()))
                .toList();
    }

    private Term term(String typed) {
        String text = spaced(typed);
        return new Term(typed.endsWith("*") ? text.stripTrailing() : text, byTime || typed.startsWith("\""));
    }

    private Stream<Found> score(Document document, Passage passage) {
        String title = document.group().isEmpty() ? document.title() : "";
        String text = spaced(title) + spaced(document.text().substring(passage.start(), passage.end()));
        long score = terms.stream().filter(term -> text.contains(term.text())).count();
        boolean matches = (score > 0 || byTime)
                && query.content().takes(passage.code())
                && terms.stream().allMatch(term -> !term.required() || text.contains(term.text()));
        return matches ? Stream.of(new Found(document, passage, score)) : Stream.empty();
    }

    private boolean isWanted(Document document, Collection<Entry> all) {
        return (query.ids().isEmpty() || query.ids().contains(document.id()))
                && query.covers(document.collection())
                && (!query.subgroups() || document.group().contains("/"))
                && (query.project() == null || query.project().contains(document.project()))
                && !document.time().isBefore(query.since())
                && document.time().isBefore(query.until())
                && query.facets().stream().allMatch(wanted -> all.stream()
                        .map(Entry::document)
                        .filter(part -> unit(part).equals(unit(document)))
                        .flatMap(part -> part.facets().stream())
                        .anyMatch(wanted::isMetBy));
    }

    /** What gives one hit: a group, or a document that is in none. */
    private String unit(Document document) {
        String group = query.subgroups() ? document.group() : document.group().split("/", -1)[0];
        return group.isEmpty() ? document.id() : "group " + group;
    }

    /** The words in lower case, with one space before, between and after them. */
    private static String spaced(String text) {
        return BETWEEN_WORDS.matcher(" " + text.toLowerCase(Locale.ROOT) + " ").replaceAll(" ");
    }
}
