package dev.kcp.plugins.outputfilter.text;

/** What a line says, as far as its own words tell. */
public enum LineKind {
    BLANK,
    PLAIN,
    WARNING,
    /** It has a word such as "cannot" or "failed" in passing. */
    SUSPECT,
    ERROR
}
