package dev.kcp.plugins.contextfold;

import dev.kcp.api.hook.ContextState;

/**
 * How much is folded, and how early.
 *
 * @param newest how many of the newest results stay whole
 * @param withinTurn a factor on the number of requests that a context is expected to go on for
 * @param betweenTurns that factor before a turn. It is higher, since a whole turn lies ahead, and the model is not in the
 *     middle of its work
 */
record Level(int newest, double withinTurn, double betweenTurns) {
    static final Level SAFE = new Level(3, 1, 1.5);
    static final Level MAX = new Level(2, 3, 6);

    double optimism(ContextState context) {
        return context.isBetweenTurns() ? betweenTurns : withinTurn;
    }
}
