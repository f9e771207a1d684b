package dev.kcp.api.tool;

/**
 * A promise about a tool, which MCP clients get as an annotation. A tool that makes none counts as one that may destroy
 * data, is not safe to repeat, and reaches beyond the machine.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public enum ToolHint {
    /** It changes nothing, and so is also {@link #ADDITIVE} and {@link #IDEMPOTENT}. */
    READ_ONLY,
    /** It adds data, and deletes or overwrites none that cannot be had again. */
    ADDITIVE,
    /** A second call with the same arguments changes nothing more. */
    IDEMPOTENT,
    /** It deals only with the user's own files and stores, and not with the web or with whatever a command reaches. */
    CLOSED_WORLD,
    /** It runs nothing, and touches no file or address but kcp's own stores, so it cannot go around an agent's sandbox. */
    STORE_ONLY
}
