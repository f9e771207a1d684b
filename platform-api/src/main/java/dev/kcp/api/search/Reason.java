package dev.kcp.api.search;

/**
 * One share of a score, as {@code --explain} prints it.
 *
 * @param what in a few words, such as "'migraton' as a typo of migration"
 * @param words those that it matched in the text, by which the snippet is chosen; empty if none
 * @apiNote Stable.
 * @since 1.0
 */
public record Reason(String what, String words, double score) {}
