package dev.kcp.plugins.storepostgres.corpus;

import dev.kcp.api.project.Project;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.Query;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A query's filters, as a condition on the passages {@code p}.
 *
 * @param narrows whether it may leave out most passages
 * @param unit an SQL expression that is equal for those passages of a home which give one hit together
 */
record Filter(String condition, List<Object> arguments, boolean narrows, String unit) {
    static Filter of(Query query, SearchScope scope) {
        var documents = new Conditions();
        if (!query.collections().isEmpty()) {
            documents.add("collection = ANY (?)", query.collections());
        }
        if (!query.leftOut().isEmpty()) {
            documents.add("collection <> ALL (?)", query.leftOut());
        }
        if (!query.ids().isEmpty()) {
            documents.add("id = ANY (?)", query.ids());
        }
        Project project = query.project();
        if (project != null && scope.others()) {
            documents.add(
                    "project_name = ANY (?)",
                    project.checkouts().stream()
                            .map(top -> RowBatch.plain(String.valueOf(top.getFileName())))
                            .toList());
        } else if (project != null) {
            documents.add(
                    "project || '/' ^@ ANY (?)",
                    project.checkouts().stream()
                            .map(top -> top.getNameCount() == 0 ? "/" : top + "/")
                            .toList());
        }

        var passages = new Conditions();
        passages.add("p.home " + (scope.others() ? "<> " : "= ") + scope.home());
        if (!documents.all.isEmpty()) {
            passages.add(
                    "p.document IN (SELECT key FROM documents WHERE " + documents + ")", documents.arguments.toArray());
        }
        if (query.since().isAfter(Instant.MIN) || query.until().isBefore(Instant.MAX)) {
            passages.add("p.time >= ? AND p.time < ?", millis(query.since()), millis(query.until()));
        }
        if (query.content() != Query.Content.ANY) {
            passages.add(query.content() == Query.Content.CODE ? "p.code" : "NOT p.code");
        }
        if (query.subgroups()) {
            passages.add("p.part <> p.whole");
        }
        for (Facet facet : query.facets()) {
            String having = "(p.home, p.part) IN (SELECT home, part FROM facets WHERE name = ? AND ";
            String value = RowBatch.plain(facet.value());
            switch (facet.name()) {
                case "label" -> passages.add(having + "strpos(value, ?) > 0)", "source", value);
                case "file" -> passages.add(having + "reverse('/' || value) ^@ reverse('/' || ?))", "file", value);
                default -> passages.add(having + "value = ?)", facet.name(), value);
            }
        }
        return new Filter(
                passages.toString(),
                passages.arguments,
                passages.all.size() > 1,
                query.subgroups()
                        ? "p.part"
                        : query.passagesEach() > 1 ? "CASE WHEN p.grouped THEN p.whole ELSE p.key END" : "p.whole");
    }

    /** The condition's arguments, between those that the statement has before and after it. */
    Object[] between(List<?> before, Object... after) {
        return Stream.of(before, arguments, List.of(after))
                .flatMap(List::stream)
                .toArray();
    }

    /**
     * Converts to epoch milliseconds. Unlike {@link Instant#toEpochMilli}, it does not overflow on {@link Instant#MAX}.
     */
    private static long millis(Instant time) {
        return TimeUnit.MILLISECONDS.convert(Instant.EPOCH.until(time));
    }

    private static final class Conditions {
        private final List<String> all = new ArrayList<>();
        private final List<Object> arguments = new ArrayList<>();

        void add(String condition, Object... values) {
            all.add(condition);
            arguments.addAll(List.of(values));
        }

        @Override
        public String toString() {
            return String.join(" AND ", all);
        }
    }
}
