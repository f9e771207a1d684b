package dev.kcp.plugins.claudecode.hook;

import dev.kcp.api.hook.ToolCall;

/** How much of an output the client shows by itself. Savings are measured against this, not against the raw size. */
public final class Baseline {
    /** A success that is too long becomes a path and its first 2 KB, at whatever limit the user has set. */
    static final int PREVIEW_CHARS = 2_200;

    private static final int MAX_FAILURE_CHARS = 10_000;
    private static final int MAX_SHELL_CHARS = 30_000;
    private static final int MAX_MCP_CHARS = 50_000;

    private Baseline() {}

    public static int of(ToolCall call, boolean failed, long chars) {
        int limit = limit(call, failed);
        return chars <= limit ? (int) chars : failed ? limit : PREVIEW_CHARS;
    }

    /** The size above which the client shortens an output. */
    public static int limit(ToolCall call, boolean failed) {
        return failed
                ? MAX_FAILURE_CHARS
                : switch (call.kind()) {
                    case SHELL -> MAX_SHELL_CHARS;
                    case MCP, KCP -> MAX_MCP_CHARS;
                    default -> Integer.MAX_VALUE;
                };
    }
}
