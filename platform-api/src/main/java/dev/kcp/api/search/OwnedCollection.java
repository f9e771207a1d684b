package dev.kcp.api.search;

/**
 * A collection that a plugin stores documents in. {@code kcp search --in} knows its name even while it is empty.
 *
 * @param needsProvenance whether its documents may hold what tool calls have read. While the plugin is not running, no {@link
 *     Provenance} says where, so an agent that has rules for reading files is given none of them
 * @apiNote Experimental.
 * @since 1.1
 */
public record OwnedCollection(String name, boolean needsProvenance) {}
