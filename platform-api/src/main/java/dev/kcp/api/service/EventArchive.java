package dev.kcp.api.service;

import java.util.List;

/**
 * A {@link Service} that makes shell commands from another record searchable.
 *
 * @apiNote Stable.
 * @since 1.0
 */
@FunctionalInterface
public interface EventArchive {
    /** Takes lines in the format of {@code events.jsonl}, in their order, and returns how many calls were new. */
    int add(List<String> lines);
}
