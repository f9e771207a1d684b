package dev.kcp.runtime.tool;

import dev.kcp.api.search.Query;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.text.Phrases;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A way of searching that suits a kind of work.
 *
 * @param meaning how much more than usual meaning counts against the words
 */
public record Profile(String name, double meaning, int snippetChars) {
    private static final List<Profile> ALL = List.of(
            new Profile("code_review", 0.9 / 1.35, 1_400),
            new Profile("debug", 1 / 1.1, 1_800),
            new Profile("planning", 1.1, 2_400),
            new Profile("vault_navigation", 1.2 / 0.95, 1_200));

    /** The profile of this name; empty if none was given. */
    public static Optional<Profile> named(@Nullable String given) {
        return Filters.given(given)
                .map(name -> ALL.stream()
                        .filter(profile -> profile.name.equalsIgnoreCase(name.replace('-', '_')))
                        .findFirst()
                        .orElseThrow(() -> new BadInputException("the profile must be one of "
                                + ALL.stream().map(Profile::name).collect(Collectors.joining(", ")) + ", not '"
                                + Phrases.oneLine(name, 40) + "'")));
    }

    /** The query as this profile asks it. */
    public Query shape(Query query) {
        return query.meaning(meaning).snippetChars(snippetChars).passagesEach(query.limit());
    }
}
