package dev.kcp.runtime.pipeline.savings;

/**
 * Something that happened to a context, and that bears on its later requests.
 *
 * @param amount in characters, unless the kind says otherwise
 */
public record Change(Kind kind, String tool, long amount) {
    /** The names are stored. */
    public enum Kind {
        /** kcp met the session. Every context of it carries the text of the MCP server. */
        STARTED,
        /** A tool's schema is left out. */
        DEFERRED,
        /** A result was shortened; by a negative amount if it grew. */
        CUT,
        /** A hook added context. */
        ADDED,
        /** The model fetched something that a cut or a fold had taken out. */
        READ_BACK,
        /** A fold shortened results. */
        FREED,
        /** A fold was made. The amount is the context's window in tokens, or 0. */
        FOLDED,
        /** That fold took the place of a summary. */
        SUMMARY_AVOIDED,
        /** The user went back to an earlier message. */
        REWOUND
    }

    public static Change of(Kind kind, long amount) {
        return new Change(kind, "", amount);
    }
}
