package dev.kcp.api.json;

/**
 * A text is not JSON, or is past kcp's limits. The message may quote the text, so keep it out of logs.
 *
 * @since 1.1
 */
public final class JsonSyntaxException extends IllegalArgumentException {
    private final int line;

    /** Takes the line of the mistake, from 1. */
    public JsonSyntaxException(String message, int line, Throwable cause) {
        super(message, cause);
        this.line = line;
    }

    /** The line of the mistake, from 1. */
    public int line() {
        return line;
    }
}
