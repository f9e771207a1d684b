package dev.kcp.runtime.plugin;

import dev.kcp.api.store.StorageException;
import java.util.Objects;
import java.util.stream.Stream;

/** A jar cannot run. The message says why, for {@code kcp plugins list}. */
final class PluginRefusedException extends Exception {
    PluginRefusedException(String reason) {
        super(reason);
    }

    PluginRefusedException(String reason, Throwable cause) {
        super(reason, cause);
    }

    /** Whether the disk or a database was at fault, so that another try may go well. */
    boolean mayPass() {
        return Stream.iterate(getCause(), Objects::nonNull, Throwable::getCause)
                .limit(10)
                .anyMatch(cause -> cause instanceof StorageException);
    }
}
