package dev.kcp.api.tool;

/**
 * Refuses a request. A command prints the message and exits with 2; the model gets it as the tool's error.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public final class BadInputException extends RuntimeException {
    /**
     * Creates the refusal.
     *
     * @param message one line: what is wrong, where, and how to fix it
     */
    public BadInputException(String message) {
        super(message);
    }
}
