package dev.kcp.api.service;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.config.Config;
import dev.kcp.api.config.Setting;
import org.jspecify.annotations.Nullable;

/**
 * An offer of an implementation, by which plugins cooperate without knowing each other. The type says on which threads
 * it is called, and what becomes of a failure.
 *
 * @param <T> a type of this API or of the JDK, since plugins cannot see each other's classes
 * @param type the type under which it is asked for
 * @param provider the implementation
 * @param condition see {@link #onlyWith}; null if there is none
 * @apiNote Stable.
 * @since 1.0
 */
public record Service<T>(
        Class<T> type, T provider, @Nullable Setting<?> condition) {
    /** Refuses a missing part. */
    public Service {
        requireNonNull(type, "type");
        requireNonNull(provider, "provider");
    }

    /** An offer that stands as long as its plugin runs. */
    public Service(Class<T> type, T provider) {
        this(type, provider, null);
    }

    /** A copy that is offered only while {@code setting} is a switch that is on, or a text that is not empty. */
    public Service<T> onlyWith(Setting<?> setting) {
        return new Service<>(type, provider, setting);
    }

    /** Whether it is offered with these settings. */
    public boolean isOffered(Config config) {
        Object value = condition == null ? true : config.get(condition);
        return !value.equals(false) && !value.equals("");
    }
}
