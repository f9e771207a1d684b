package dev.kcp.api.json;

/**
 * A text is not JSON, or is past kcp's limits. The message may quote the text, so keep it out of logs.
 *
 * @apiNote Experimental.
 * @since 1.1
 */
public final class JsonSyntaxException extends IllegalArgumentException {
    private final int line;

    /**
     * Creates the exception.
     *
     * @param message what the parser said
     * @param line the line of the mistake, from 1
     * @param cause the parser's own exception
     */
    public JsonSyntaxException(String message, int line, Throwable cause) {
        super(message, cause);
        this.line = line;
    }

    /** The line of the mistake, from 1. */
    public int line() {
        return line;
    }
}
