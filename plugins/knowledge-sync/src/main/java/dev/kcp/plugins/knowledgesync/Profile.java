package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.tool.BadInputException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a kind of task weighs meaning against keywords, and how much it reads of a hit. */
enum Profile {
    NONE(1, 1, 800),
    CODE_REVIEW(1.35, 0.9, 1_400),
    DEBUG(1.1, 1, 1_800),
    PLANNING(1, 1.1, 2_400),
    VAULT_NAVIGATION(0.95, 1.2, 1_200);

    final double meaning;
    final int snippetChars;

    Profile(double keyword, double vector, int snippetChars) {
        meaning = vector / keyword;
        this.snippetChars = snippetChars;
    }

    static Profile named(@Nullable String name) {
        try {
            return name == null || name.isBlank()
                    ? NONE
                    : valueOf(name.strip().replace('-', '_').toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException _) {
            throw new BadInputException("'profile' must be code_review, debug, planning or vault_navigation");
        }
    }
}
