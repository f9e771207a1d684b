package dev.kcp.api.search;

import dev.kcp.api.tool.BadInputException;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A way of searching that suits a kind of work: how much meaning counts against the words, and how much of a hit is read.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public enum Profile {
    /** Exact names count most. */
    CODE_REVIEW(0.9 / 1.35, 1_400),
    /** The words of an error count a little more. */
    DEBUG(1 / 1.1, 1_800),
    /** Hits show long passages. */
    PLANNING(1.1, 2_400),
    /** Meaning counts most. */
    VAULT_NAVIGATION(1.2 / 0.95, 1_200);

    private final double meaning;
    private final int snippetChars;

    Profile(double meaning, int snippetChars) {
        this.meaning = meaning;
        this.snippetChars = snippetChars;
    }

    /**
     * The profile of this name, in any letter case; empty for null or blank.
     *
     * @throws BadInputException if there is none
     */
    public static Optional<Profile> named(@Nullable String name) {
        try {
            return Optional.ofNullable(name)
                    .filter(given -> !given.isBlank())
                    .map(given -> valueOf(given.strip().replace('-', '_').toUpperCase(Locale.ROOT)));
        } catch (IllegalArgumentException _) {
            throw new BadInputException("the profile must be one of code_review, debug, planning, vault_navigation");
        }
    }

    /** The query, with this profile's {@link Query#meaning} and {@link Query#snippetChars}. */
    public Query shape(Query query) {
        return query.meaning(meaning).snippetChars(snippetChars);
    }
}
