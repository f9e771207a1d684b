package dev.kcp.runtime.plugin;

import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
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

    static PluginRefusedException notLoadable(Throwable cause) {
        return new PluginRefusedException("it cannot be loaded: " + Text.cause(cause), cause);
    }

    static PluginRefusedException notStarted(Guard.Failure failure) {
        return new PluginRefusedException("its start " + failure.what(), failure);
    }

    /** Whether the disk or a database was at fault, so that another try may go well. */
    boolean isTransient() {
        return Stream.iterate(getCause(), Objects::nonNull, Throwable::getCause)
                .limit(10)
                .anyMatch(cause -> cause instanceof StorageException);
    }
}
