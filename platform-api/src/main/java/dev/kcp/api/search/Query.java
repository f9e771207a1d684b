package dev.kcp.api.search;

import dev.kcp.api.project.Project;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What to search for. Begin with {@link #of}; each method that takes a value returns a changed copy.
 *
 * @apiNote Stable.
 * @since 1.0
 */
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
        /** Every passage. */
        ANY,
        /** Code and programs' output. */
        CODE,
        /** Passages that are not code. */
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

    /** A copy that searches for {@code words}. */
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

    /** The words to search for. */
    public String text() {
        return text;
    }

    /** A copy that looks only in the collections {@code names}. */
    public Query in(Set<String> names) {
        return with(copy -> copy.collections = Set.copyOf(names));
    }

    /** The collections to look in; empty for all. */
    public Set<String> collections() {
        return collections;
    }

    /** A copy that leaves out the collections {@code names}. */
    public Query outside(Set<String> names) {
        return with(copy -> copy.leftOut = Set.copyOf(names));
    }

    /** The collections that are left out. */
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

    /** A copy that looks only in the documents whose ids are in {@code documents}. */
    public Query among(Set<String> documents) {
        return with(copy -> copy.ids = Set.copyOf(documents));
    }

    /** The only documents to look in; empty for all. */
    public Set<String> ids() {
        return ids;
    }

    /** A copy that looks in the project {@code only}, or in all projects if that is null. */
    public Query project(@Nullable Project only) {
        return with(copy -> copy.project = only);
    }

    /** The only project to look in; null for all. */
    public @Nullable Project project() {
        return project;
    }

    /** A copy for documents whose time is {@code from} or later, and earlier than {@code before}. */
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

    /** A copy for the groups that have all the facets in {@code wanted}. */
    public Query having(Set<Facet> wanted) {
        return with(copy -> copy.facets = Set.copyOf(wanted));
    }

    /** The facets that a group must have. */
    public Set<Facet> facets() {
        return facets;
    }

    /** A copy that looks only in passages of that {@code kind}. */
    public Query content(Content kind) {
        return with(copy -> copy.content = kind);
    }

    /** Which passages count. */
    public Content content() {
        return content;
    }

    /** A copy that looks only in subgroups, and gives one hit for each. */
    public Query inSubgroups() {
        return with(copy -> copy.subgroups = true);
    }

    /** Whether to look only in subgroups. */
    public boolean subgroups() {
        return subgroups;
    }

    /** A copy that gives at most {@code hits} hits. */
    public Query limit(int hits) {
        return with(copy -> copy.limit = hits);
    }

    /** The maximum number of hits. */
    public int limit() {
        return limit;
    }

    /** A copy in which a document without a group may give up to {@code hits} hits, each from another passage. */
    public Query passagesEach(int hits) {
        return with(copy -> copy.passagesEach = hits);
    }

    /** The maximum number of hits from one document. */
    public int passagesEach() {
        return passagesEach;
    }

    /** A copy whose snippets are the passage as it is written, cut to {@code maxChars} characters around the match. */
    public Query snippetChars(int maxChars) {
        return with(copy -> copy.snippetChars = maxChars);
    }

    /** The size of a snippet; 0 for just the lines that matched. */
    public int snippetChars() {
        return snippetChars;
    }

    /** A copy in which the {@link Retriever}s' scores are multiplied by {@code factor}. With 0 they are not asked. */
    public Query meaning(double factor) {
        return with(copy -> copy.meaning = factor);
    }

    /** How much the retrievers count; usually 1. */
    public double meaning() {
        return meaning;
    }

    /** A copy whose hits come in the order {@code by}. */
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
