package dev.kcp.runtime.server.tool;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.kcp.api.project.Project;
import dev.kcp.api.project.Projects;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.Query;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.plugin.tool.TimeParser;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.project.Checkouts;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What narrows a search, as a person or a model typed it. Models often fill optional arguments with empty text, which
 * counts as none.
 */
public record Filters(
        List<String> collections,
        @Nullable String project,
        @Nullable String since,
        @Nullable String until,
        @Nullable String branch,
        @Nullable String file,
        @Nullable String tool,
        @Nullable String source,
        @Nullable String contentType,
        @Nullable String filter) {

    /** A query without words. With {@code team}, the project may be one that only teammates have. */
    public Query query(Path folder, Projects projects, Stores stores, Instant now, boolean team) {
        var facets = new HashSet<>(Facet.parse(filter));
        Optional<String> id = given(source).filter(name -> stores.document(name).isPresent());
        given(source)
                .filter(_ -> id.isEmpty())
                .map(stores.masking()::text)
                .map(Facet::label)
                .ifPresent(facets::add);
        given(branch).map(stores.masking()::text).map(Facet::branch).ifPresent(facets::add);
        given(tool).map(stores.masking()::text).map(Facet::tool).ifPresent(facets::add);
        Project within =
                given(project).map(name -> named(projects, name, folder, team)).orElse(null);
        String path = given(file)
                .map(name -> name.startsWith("..")
                        ? folder.resolve(name).normalize().toString()
                        : name.replaceFirst("^(\\./)+", ""))
                .orElse("");
        // A file of a repository is the same file in each of its checkouts.
        Project owner = path.startsWith("/")
                ? projects.of(Path.of(path).resolveSibling(".").normalize())
                : null;
        if (owner != null && owner.checkouts().size() > 1 && path.startsWith(owner.root() + "/")) {
            path = owner.root().relativize(Path.of(path)).toString();
            within = requireNonNullElse(within, owner);
        }
        given(path).map(stores.masking()::text).map(Facet::file).ifPresent(facets::add);
        return Query.of("")
                .among(id.map(Set::of).orElse(Set.of()))
                .content(content())
                .in(collections.stream()
                        .map(name -> name.strip().toLowerCase(Locale.ROOT))
                        .filter(name -> !name.isEmpty())
                        .collect(toSet()))
                .project(within)
                .between(
                        given(since)
                                .map(when -> TimeParser.start("since", when, now))
                                .orElse(Instant.MIN),
                        given(until)
                                .map(when -> TimeParser.end("until", when, now))
                                .orElse(Instant.MAX))
                .having(facets);
    }

    private static Project named(Projects projects, String name, Path folder, boolean team) {
        try {
            return projects.named(name, folder);
        } catch (BadInputException e) {
            if (team && name.length() <= Checkouts.MAX_PATH_LENGTH && name.indexOf('\0') < 0) {
                Path theirs = folder.resolve(name).normalize();
                return new Project(theirs, Set.of(theirs));
            }
            throw e;
        }
    }

    private Query.Content content() {
        return switch (given(contentType).orElse("").toLowerCase(Locale.ROOT)) {
            case "" -> Query.Content.ANY;
            case "code" -> Query.Content.CODE;
            case "prose" -> Query.Content.PROSE;
            default -> throw new BadInputException("the content type must be code or prose");
        };
    }

    static Optional<String> given(@Nullable String text) {
        return Optional.ofNullable(text).map(String::strip).filter(value -> !value.isEmpty());
    }
}
