package dev.kcp.settings;

/** What a client accepts in its settings. */
public enum Syntax {
    JSON,
    /** JSON with line and block comments, which edits keep. */
    JSON_WITH_COMMENTS
}
