package dev.kcp.runtime.client;

import dev.kcp.runtime.base.Home;
import java.io.IOException;

/** kcp was removed under a running client. The user did that, so it is no fault to log, and no daemon is started. */
final class ProgramGoneException extends IOException {
    private static final long serialVersionUID = 1;

    ProgramGoneException(Home home) {
        super("kcp has been uninstalled from " + home.root()
                + ", or was moved or deleted. Run 'kcp install' to use it again.");
    }
}
