package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.service.EventArchive;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.transcript.ContextReader;
import dev.kcp.api.transcript.SessionArchive;
import dev.kcp.api.transcript.TranscriptReader;
import dev.kcp.runtime.store.visibility.CallerVisibility;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts a {@link Guard} between one plugin's object and another plugin that calls it. What the object throws reaches the
 * caller as it is. A call that hangs is a fault of the provider, and ends in a {@link StorageException}.
 */
record ServiceProxy(Class<?> type, Object provider, Guard guard) implements InvocationHandler {
    /** An import hands these a whole history at once. */
    private static final Set<Class<?>> BULK = Set.of(EventArchive.class, SessionArchive.class);

    private static final Duration BULK_LIMIT = Duration.ofHours(1);

    /**
     * A scan calls one for each file, and a stage, which is guarded itself, calls the other at each hook. A change of thread
     * would cost more than those calls do.
     */
    private static final Set<Class<?>> ON_CALLERS_THREAD = Set.of(TranscriptReader.class, ContextReader.class);

    /** Returns a provider that is no interface, such as a record, as it is. */
    static <T> T of(Class<T> type, T provider, Guard guard) {
        return type.isInterface() && !type.isSealed() && !ON_CALLERS_THREAD.contains(type)
                ? type.cast(Proxy.newProxyInstance(
                        type.getClassLoader(), new Class<?>[] {type}, new ServiceProxy(type, provider, guard)))
                : provider;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        if (method.getDeclaringClass().equals(Object.class)) {
            return switch (method.getName()) {
                case "equals" -> isSame(requireNonNull(arguments)[0]);
                case "hashCode" -> System.identityHashCode(provider);
                default -> type.getSimpleName() + " of " + guard.pluginId();
            };
        }
        String part = type.getSimpleName() + "." + method.getName();
        CallerVisibility caller = CallerVisibility.current();
        try {
            return guard.call(
                    part,
                    BULK.contains(type) ? BULK_LIMIT : Guard.LONG_LIMIT,
                    () -> caller.during(() -> method.invoke(provider, arguments)));
        } catch (Guard.Failure e) {
            if (e.getCause() instanceof InvocationTargetException thrown) {
                throw requireNonNull(thrown.getCause());
            }
            guard.fault(part, e);
            throw new StorageException(part + " of the plugin " + guard.pluginId() + " " + e.what(), e);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isSame(@Nullable Object other) {
        return other != null
                && Proxy.isProxyClass(other.getClass())
                && Proxy.getInvocationHandler(other) instanceof ServiceProxy that
                && that.provider == provider;
    }
}
