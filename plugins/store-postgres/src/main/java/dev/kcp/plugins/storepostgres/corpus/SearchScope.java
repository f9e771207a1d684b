package dev.kcp.plugins.storepostgres.corpus;

/**
 * Whose rows a search looks at.
 *
 * @param home the key of the home that asks
 * @param others true for the rows of all other homes, and false for its own
 */
public record SearchScope(int home, boolean others) {}
