package dev.kcp.api.store;

import org.jspecify.annotations.Nullable;

/**
 * A store could not be read or written. The message is one line for the user.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public final class StorageException extends RuntimeException {
    /**
     * Creates the exception.
     *
     * @param message one line for the user
     * @param cause the failure behind it, if there is one
     */
    public StorageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
