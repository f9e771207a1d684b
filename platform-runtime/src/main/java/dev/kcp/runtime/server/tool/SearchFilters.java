package dev.kcp.runtime.server.tool;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.kcp.api.project.Project;
import dev.kcp.api.project.Projects;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.OwnedCollection;
import dev.kcp.api.search.Query;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Typos;
import dev.kcp.runtime.plugin.Declarations;
import dev.kcp.runtime.plugin.tool.TimeParser;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.original.Originals;
import dev.kcp.runtime.store.project.Checkouts;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the filter arguments of a search into a {@link Query}. Models often fill optional arguments with empty text,
 * which counts as absent.
 */
record SearchFilters(Projects projects, Stores stores, Supplier<List<Declarations>> plugins, InstantSource clock) {
    /** Returns a query without words. With {@code team}, the project may be one that only teammates have. */
    Query query(SearchArguments arguments, Path folder, boolean team) {
        var facets = new HashSet<>(Facet.parse(arguments.filter()));
        Optional<String> id = given(arguments.source()).filter(name -> stores.has(name));
        masked(id.isEmpty() ? arguments.source() : null).map(Facet::label).ifPresent(facets::add);
        masked(arguments.branch()).map(Facet::branch).ifPresent(facets::add);
        masked(arguments.tool()).map(Facet::tool).ifPresent(facets::add);
        Project within = given(arguments.project())
                .map(name -> named(name, folder, team))
                .orElse(null);
        String path = given(arguments.file())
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
        masked(path).map(Facet::file).ifPresent(facets::add);
        Instant now = clock.instant();
        return Query.of("")
                .among(id.map(Set::of).orElse(Set.of()))
                .content(content(arguments.contentType()))
                .in(arguments.collections().stream()
                        .map(SearchFilters::collectionName)
                        .filter(name -> !name.isEmpty())
                        .collect(toSet()))
                .project(within)
                .between(
                        given(arguments.since())
                                .map(when -> TimeParser.start("since", when, now))
                                .orElse(Instant.MIN),
                        given(arguments.until())
                                .map(when -> TimeParser.end("until", when, now))
                                .orElse(Instant.MAX))
                .having(facets);
    }

    /** Refuses a mistyped collection. Plugins need not declare theirs, so any that holds documents is accepted too. */
    void checkCollections(List<String> collections) {
        List<String> usual = Stream.concat(
                        Stream.of(Originals.COLLECTION),
                        Declarations.collections(plugins.get()).map(OwnedCollection::name))
                .distinct()
                .sorted()
                .toList();
        for (String given : collections) {
            String name = collectionName(given);
            if (!usual.contains(name) && !stores.hasCollection(name)) {
                throw new BadInputException("nothing is stored in a collection '" + given + "'; "
                        + Typos.nearest(name, usual)
                                .map(meant -> "did you mean '" + meant + "'?")
                                .orElse("try one of " + String.join(", ", usual)));
            }
        }
    }

    private static String collectionName(String given) {
        return given.strip().toLowerCase(Locale.ROOT);
    }

    /** Stored facets are masked, so a filter must be masked too in order to match. */
    private Optional<String> masked(@Nullable String text) {
        return given(text).map(stores.masking()::text);
    }

    private Project named(String name, Path folder, boolean team) {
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

    private static Query.Content content(@Nullable String contentType) {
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
