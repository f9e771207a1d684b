package dev.kcp.plugins.claudecode.permission;

/** Says that a shell line's text does not show what it would do. The message is the reason, as a clause. */
final class UncheckableException extends Exception {
    private static final long serialVersionUID = 1;

    UncheckableException(String reason) {
        super(reason);
    }
}
