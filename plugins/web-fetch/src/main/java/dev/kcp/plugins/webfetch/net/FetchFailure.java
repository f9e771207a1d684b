package dev.kcp.plugins.webfetch.net;

/** Why a page cannot be had, in words that follow its address. */
public final class FetchFailure extends RuntimeException {
    /** Takes the cause, and what to do about it if there is a remedy. */
    public FetchFailure(String message) {
        super(message);
    }
}
