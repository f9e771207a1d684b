package dev.kcp.plugins.contextfold;

/**
 * How much is folded, and how early.
 *
 * @param newest how many of the newest results stay whole, and with them the reads of the files that they edited
 * @param optimism a factor on the number of requests that a context is expected to go on for
 */
record Level(int newest, double optimism) {
    static final Level SAFE = new Level(3, 1);
    static final Level MAX = new Level(2, 3);
}
