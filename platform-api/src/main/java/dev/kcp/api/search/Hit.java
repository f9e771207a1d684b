package dev.kcp.api.search;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * A document that a search found. Most components are those of the {@link Document}.
 *
 * @param snippet the lines that matched, a few hundred characters at most; see {@link Query#snippetChars}
 * @param line where the snippet begins in the document, from 1
 * @param lastLine where it ends
 * @param heading the heading or declaration that it stands under; may be empty
 * @param score higher is better; comparable within one result only
 * @param reasons what the score is the sum of
 * @apiNote Stable.
 * @since 1.0
 */
public record Hit(
        String id,
        String collection,
        String title,
        String snippet,
        int line,
        int lastLine,
        String heading,
        double score,
        Instant time,
        String project,
        Map<String, String> fields,
        List<Reason> reasons) {
    /**
     * The field of a hit in a session that holds the id by which {@code kcp show} opens its exchange.
     *
     * @since 1.1
     */
    public static final String EXCHANGE = "exchange";

    /**
     * The field that holds the passage's {@link Role} in lower case, unless that is {@link Role#TEXT}.
     *
     * @since 1.1
     */
    public static final String ROLE = "role";

    /**
     * The field that holds the id of a later exchange, which changed or rejected what this hit says.
     *
     * @since 1.1
     */
    public static final String LATER = "later";
}
