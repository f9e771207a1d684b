package dev.kcp.runtime.plugin;

import dev.kcp.api.Plugin;
import java.util.Set;

/** The parent of a plugin's loader: it shows the JDK and the API, and none of the runtime or of its other libraries. */
final class ApiOnlyLoader extends ClassLoader {
    /** For a plugin in the {@code ServiceLoader} form, which may bring its own SLF4J. */
    static final ApiOnlyLoader PLAIN = new ApiOnlyLoader(Set.of("dev.kcp.api", "org.jspecify"));

    /** For one in pf4j's form, whose superclass has a logger. */
    static final ApiOnlyLoader WITH_PF4J =
            new ApiOnlyLoader(Set.of("dev.kcp.api", "org.jspecify", "org.pf4j", "org.slf4j"));

    /** Modules, whose packages begin with their names. */
    private final Set<String> shared;

    private ApiOnlyLoader(Set<String> shared) {
        super("kcp-api", null);
        this.shared = shared;
    }

    /** Whether plugins may use this module of the host. */
    boolean shares(String module) {
        return shared.contains(module) || module.startsWith("java.") || module.startsWith("jdk.");
    }

    /** Even the platform loader finds every class of the boot layer, so each one is checked by its module. */
    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = Class.forName(name, false, Plugin.class.getClassLoader());
        boolean api = shared.stream().anyMatch(prefix -> name.startsWith(prefix + "."));
        if (!api && !(found.getModule().isNamed() && shares(found.getModule().getName()))) {
            throw new ClassNotFoundException(name);
        }
        return found;
    }
}
