package dev.kcp.api.search;

/**
 * What a passage is to its reader, as a {@link Chunker} tells it. A group whose passages have the roles of a conversation is
 * ranked by its exchanges: a prompt, the work that follows, and the answer that ends it. Later versions may add roles.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public enum Role {
    /** Part of a document that is no conversation. */
    TEXT,
    /** What the user said. It begins an exchange. */
    PROMPT,
    /** What the agent said. The last answer of an exchange is its conclusion. */
    ANSWER,
    /** A shell command that the agent ran. */
    COMMAND,
    /** Any other work: calls, and what they returned. The runtime divides a long passage of it further. */
    OUTPUT,
    /** Part of a turn that the user took back. It ranks last, and is divided further as output is. */
    REWOUND,
    /** What the user asked to have remembered. It ranks first wherever it matches well. */
    PINNED;

    /** Whether it is a prompt or an answer. */
    public boolean isMessage() {
        return this == PROMPT || this == ANSWER;
    }

    /** Whether it is a command or other work. */
    public boolean isWork() {
        return this == COMMAND || this == OUTPUT;
    }
}
