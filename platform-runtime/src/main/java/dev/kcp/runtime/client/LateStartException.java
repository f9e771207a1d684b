package dev.kcp.runtime.client;

import java.net.SocketTimeoutException;

/** The daemon is still starting, and the caller could wait no longer. */
final class LateStartException extends SocketTimeoutException {
    LateStartException() {
        super("it did not start in time");
    }
}
