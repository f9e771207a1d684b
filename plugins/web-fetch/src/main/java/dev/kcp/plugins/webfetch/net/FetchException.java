package dev.kcp.plugins.webfetch.net;

/** Says why a page cannot be fetched, in words that follow its address in a message. */
public final class FetchException extends RuntimeException {
    /** Takes the cause, and what to do about it if there is a remedy. */
    public FetchException(String message) {
        super(message);
    }
}
