package dev.kcp.plugins.contextfold;

/** What becomes of a result in a fold. */
enum Verdict {
    KEEP,
    FOLD,
    /** It is folded, and is a read of a file that has been edited since. */
    OUTDATED,
    /** A later call read the same lines, rewrote the file or ran the same thing. */
    SUPERSEDED
}
