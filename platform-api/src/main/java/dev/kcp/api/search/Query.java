package dev.kcp.api.search;

import dev.kcp.api.project.Project;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What to search for. Begin with {@link #of}; each method that takes a value returns a changed copy. */
public final class Query {
    /** Which documents match, and which come first. */
    public enum Order {
        /** By relevance. Any of the words will do, but every phrase must be there. */
        BEST,
        /** By time. Only passages with all the words match; blank text matches everything. */
        NEWEST
    }

    /** Which passages count; see {@link IndexStore.Passage#code}. */
    public enum Content {
        /** All. */
        ANY,
        /** Code and programs' output. */
        CODE,
        /** The rest. */
        PROSE;

        /** Whether a passage that is code, or is not, counts. */
        public boolean takes(boolean code) {
            return this == ANY || (this == CODE) == code;
        }
    }

    private final String text;
    // Assigned only in a copy that nobody has seen yet.
    private Set<String> collections = Set.of();
    private Set<String> leftOut = Set.of();
    private Set<String> ids = Set.of();
    private @Nullable Project project;
    private Instant since = Instant.MIN;
    private Instant until = Instant.MAX;
    private Set<Facet> facets = Set.of();
    private Content content = Content.ANY;
    private boolean subgroups;
    private int limit = 10;
    private int passagesEach = 1;
    private int snippetChars;
    private double meaning = 1;
    private Order order = Order.BEST;

    private Query(String text) {
        this.text = text;
    }

    /**
     * The ten best hits from all collections, projects and times.
     *
     * @param text words as a person types them; double quotes make a phrase, and a final {@code *} a prefix
     */
    public static Query of(String text) {
        return new Query(text);
    }

    /** The same, for other words. */
    public Query withText(String words) {
        var copy = new Query(words);
        copy.collections = collections;
        copy.leftOut = leftOut;
        copy.ids = ids;
        copy.project = project;
        copy.since = since;
        copy.until = until;
        copy.facets = facets;
        copy.content = content;
        copy.subgroups = subgroups;
        copy.limit = limit;
        copy.passagesEach = passagesEach;
        copy.snippetChars = snippetChars;
        copy.meaning = meaning;
        copy.order = order;
        return copy;
    }

    /** The words. */
    public String text() {
        return text;
    }

    /** The same, in these collections only. */
    public Query in(Set<String> names) {
        return with(copy -> copy.collections = Set.copyOf(names));
    }

    /** Where to look; empty for everywhere. */
    public Set<String> collections() {
        return collections;
    }

    /** The same, but not in these collections. */
    public Query outside(Set<String> names) {
        return with(copy -> copy.leftOut = Set.copyOf(names));
    }

    /** Where not to look. */
    public Set<String> leftOut() {
        return leftOut;
    }

    /** Whether to look in a collection. */
    public boolean covers(String collection) {
        return (collections.isEmpty() || collections.contains(collection)) && !leftOut.contains(collection);
    }

    /** Whether a document passes the filters, but for {@link #facets}, which its group may have, and {@link #content}, which is about passages. */
    public boolean admits(Document document) {
        return covers(document.collection())
                && (ids.isEmpty() || ids.contains(document.id()))
                && (project == null || project.contains(document.project()))
                && !document.time().isBefore(since)
                && document.time().isBefore(until)
                && (!subgroups || document.group().contains("/"));
    }

    /** The same, in these documents only. */
    public Query among(Set<String> documents) {
        return with(copy -> copy.ids = Set.copyOf(documents));
    }

    /** The only documents to look in; empty for all. */
    public Set<String> ids() {
        return ids;
    }

    /** The same, for one project, or for all if null. */
    public Query project(@Nullable Project only) {
        return with(copy -> copy.project = only);
    }

    /** The only project to look in; null for all. */
    public @Nullable Project project() {
        return project;
    }

    /** The same, from one time until before another. */
    public Query between(Instant from, Instant before) {
        return with(copy -> {
            copy.since = from;
            copy.until = before;
        });
    }

    /** Only documents of this time or later match. */
    public Instant since() {
        return since;
    }

    /** Only documents before this time match. */
    public Instant until() {
        return until;
    }

    /** The same, for groups with all these facets. */
    public Query having(Set<Facet> wanted) {
        return with(copy -> copy.facets = Set.copyOf(wanted));
    }

    /** What a group must have. */
    public Set<Facet> facets() {
        return facets;
    }

    /** The same, in code or in prose only. */
    public Query content(Content kind) {
        return with(copy -> copy.content = kind);
    }

    /** Which passages count. */
    public Content content() {
        return content;
    }

    /** The same, in subgroups only, with one hit for each. */
    public Query inSubgroups() {
        return with(copy -> copy.subgroups = true);
    }

    /** Whether to look only in subgroups. */
    public boolean subgroups() {
        return subgroups;
    }

    /** The same, with at most so many hits. */
    public Query limit(int hits) {
        return with(copy -> copy.limit = hits);
    }

    /** The most hits. */
    public int limit() {
        return limit;
    }

    /** The same, where a document that stands alone may give so many hits, each from another passage. */
    public Query passagesEach(int hits) {
        return with(copy -> copy.passagesEach = hits);
    }

    /** The most hits from one document. */
    public int passagesEach() {
        return passagesEach;
    }

    /** The same, where a snippet is the passage as it is written, or so many characters of it around the match. */
    public Query snippetChars(int most) {
        return with(copy -> copy.snippetChars = most);
    }

    /** The size of a snippet; 0 for just the lines that matched. */
    public int snippetChars() {
        return snippetChars;
    }

    /** The same, where what the {@link Retriever}s find counts so many times as much as usual. With 0 they are not asked. */
    public Query meaning(double factor) {
        return with(copy -> copy.meaning = factor);
    }

    /** How much the retrievers count; usually 1. */
    public double meaning() {
        return meaning;
    }

    /** The same, in another order. */
    public Query order(Order by) {
        return with(copy -> copy.order = by);
    }

    /** The order of the hits. */
    public Order order() {
        return order;
    }

    private Query with(Consumer<Query> change) {
        Query copy = withText(text);
        change.accept(copy);
        return copy;
    }
}
