package dev.kcp.plugins.storepostgres.corpus;

/**
 * Whose rows a search looks at.
 *
 * @param home the one that asks
 * @param others whether it looks at all rows but its own, and not at those alone
 */
public record Reach(int home, boolean others) {}
