package dev.kcp.api.transcript;

import java.util.List;

/**
 * A {@link dev.kcp.api.service.Service} that keeps conversations from a record that is poorer than a transcript.
 *
 * @apiNote Stable.
 * @since 1.0
 */
@FunctionalInterface
public interface SessionArchive {
    /**
     * Stores one conversation, unless it is known. If its transcript is read later, that takes its place.
     *
     * @param source the name of the record
     * @param turns how many it had, which may be more than are left
     * @return whether it was stored
     */
    boolean add(String source, List<Entry> entries, long turns);
}
