package dev.kcp.runtime.plugin;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginLoader;

/**
 * Gives a jar that says {@code Plugin-Native} the same classes at each start, and any other jar new ones. A native
 * library belongs to one class loader and tends to pin it, so each new loader would leave another copy behind.
 */
final class NativeLoaders implements PluginLoader {
    private final IsolatedLoader fresh;
    private final Map<Path, IsolatedLoader.Handle> kept = new HashMap<>();

    NativeLoaders(Libraries libraries) {
        fresh = new IsolatedLoader(libraries);
    }

    @Override
    public boolean isApplicable(Path jar) {
        return true;
    }

    @Override
    public ClassLoader loadPlugin(Path jar, PluginDescriptor descriptor) {
        if (!(descriptor instanceof JarDescriptor described)) {
            throw new IllegalArgumentException(jar + " was not described by kcp");
        }
        if (!described.isNative()) {
            return fresh.load(jar, described);
        }
        IsolatedLoader.Handle handle = kept.computeIfAbsent(jar, _ -> fresh.load(jar, described));
        return new IsolatedLoader.Handle(handle.classes(), () -> {});
    }

    /** Lets go of a jar that is about to be deleted. */
    void release(Path jar) throws IOException {
        IsolatedLoader.Handle handle = kept.remove(jar);
        if (handle != null) {
            handle.close();
        }
    }
}
