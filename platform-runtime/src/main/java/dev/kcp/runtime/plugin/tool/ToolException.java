package dev.kcp.runtime.plugin.tool;

/** A tool went wrong through no fault of its caller. The message is one line. */
public final class ToolException extends RuntimeException {
    public ToolException(String message, Throwable cause) {
        super(message, cause);
    }
}
