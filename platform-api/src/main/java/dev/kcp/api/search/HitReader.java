package dev.kcp.api.search;

import java.util.Optional;
import java.util.Set;

/**
 * A {@link dev.kcp.api.service.Service} that gives {@code kcp show ID@LINE} the text that belongs with one line of a
 * plugin's document, such as the exchange of a conversation. It is called from any thread, and has five seconds. If it
 * declines or fails, the whole document is shown.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
@FunctionalInterface
public interface HitReader {
    /**
     * The text to show for a line; empty if the document is not this plugin's.
     *
     * @param document as the caller may see it
     * @param line counted from 1; it may lie past the end
     * @param visibility must be applied to any other document that is quoted
     */
    Optional<String> around(Document document, int line, Visibility visibility);

    /** The agents that hits in sessions are to name, by the value of their field {@code source}. Asked once for a search. */
    default Set<String> namedSources() {
        return Set.of();
    }
}
