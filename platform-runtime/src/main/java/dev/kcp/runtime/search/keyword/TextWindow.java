package dev.kcp.runtime.search.keyword;

import dev.kcp.api.search.IndexStore;

/**
 * As much of a text as a hit needs.
 *
 * @param passage where the passage and its heading lie in {@code text}
 * @param lineOffset what to add to the number of one of the passage's lines to get its number in the whole text
 */
public record TextWindow(String text, IndexStore.Passage passage, int lineOffset) {}
