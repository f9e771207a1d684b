package dev.kcp.runtime.client;

import dev.kcp.runtime.base.FaultLog;
import java.net.SocketTimeoutException;

/** The daemon is still starting, and the caller could wait no longer. */
final class LateStartException extends SocketTimeoutException {
    LateStartException() {
        super(FaultLog.LATE_START);
    }
}
