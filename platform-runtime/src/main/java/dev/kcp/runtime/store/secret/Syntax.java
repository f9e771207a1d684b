package dev.kcp.runtime.store.secret;

/** Where a value stands, which decides whether an ordinary word there can be a secret. */
enum Syntax {
    /** It is the value of an environment variable, an option or a connection string's field, and so never code. */
    SETTING,
    /** It stands in quotes or in an XML element. */
    LITERAL,
    /** It ends a line of YAML or INI, where a type or a variable would look alike. */
    LINE,
    /** It stands in code or in a sentence, so only a value that looks like a secret counts. */
    CODE,
    /** It stands in quotes where labels and keys are as likely, so it too has to look like a secret. */
    ARGUMENT;

    Syntax inQuotes() {
        return this == LINE || this == CODE ? LITERAL : this;
    }
}
