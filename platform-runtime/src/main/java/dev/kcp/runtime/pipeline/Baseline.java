package dev.kcp.runtime.pipeline;

/** How much of an output Claude Code shows by itself. Savings are measured against this, not against the raw size. */
public final class Baseline {
    private static final int MAX_FAILURE_LENGTH = 10_000;
    private static final int MAX_BASH_LENGTH = 30_000;
    private static final int MAX_MCP_LENGTH = 50_000;

    /** A longer success becomes a path and its first 2 KB. */
    private static final int PREVIEW = 2_200;

    private Baseline() {}

    public static int of(String tool, boolean failed, int chars) {
        if (failed) {
            return Math.min(chars, MAX_FAILURE_LENGTH);
        }
        int longest =
                tool.equals("Bash") ? MAX_BASH_LENGTH : tool.startsWith("mcp__") ? MAX_MCP_LENGTH : Integer.MAX_VALUE;
        return chars > longest ? PREVIEW : chars;
    }

    /** For a success that the client has saved to a file, at whatever limit the user has set. */
    static int ofSaved() {
        return PREVIEW;
    }
}
