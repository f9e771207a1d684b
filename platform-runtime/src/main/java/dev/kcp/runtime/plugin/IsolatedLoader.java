package dev.kcp.runtime.plugin;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kcp.api.Plugin;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.Configuration;
import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Gives a jar its own class loader and, if it is modular, its own module layer.
 *
 * <p>The jars under its {@code lib/} go on a private class path, and an empty module stands in for each, so that the
 * plugin's {@code requires} resolve. As real modules they could not be relied on: an automatic module reads the whole
 * boot layer, and then fails to resolve beside any library that the host has too.
 */
final class IsolatedLoader {
    /** A plugin's loader, which pf4j closes when it unloads the plugin. */
    static final class Handle extends ClassLoader implements Closeable {
        private final ClassLoader classes;
        private final Closeable classPath;

        Handle(ClassLoader classes, Closeable classPath) {
            super(classes);
            this.classes = classes;
            this.classPath = classPath;
        }

        /** The loader that defines the plugin's classes. */
        ClassLoader classes() {
            return classes;
        }

        @Override
        public void close() throws IOException {
            classPath.close();
        }
    }

    private final Libraries unpacked;

    IsolatedLoader(Libraries unpacked) {
        this.unpacked = unpacked;
    }

    Handle load(Path jar, JarDescriptor descriptor) {
        ApiOnlyLoader api = descriptor.usesPf4j() ? ApiOnlyLoader.WITH_PF4J : ApiOnlyLoader.PLAIN;
        try (var file = new JarFile(jar.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
            List<Libraries.Library> libraries = unpacked.of(file);
            List<Path> jars = libraries.stream().map(Libraries.Library::jar).toList();
            if (file.getEntry("module-info.class") == null) {
                URLClassLoader plain = classPath(
                        descriptor,
                        api,
                        Stream.concat(Stream.of(jar), jars.stream()).toList());
                return new Handle(plain, plain);
            }
            URLClassLoader classPath = classPath(descriptor, api, jars);
            return new Handle(layer(jar, api, StandInModules.of(libraries, api), classPath), classPath);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @SuppressWarnings("restricted")
    private static ClassLoader layer(Path jar, ApiOnlyLoader api, ModuleFinder standIns, URLClassLoader classPath) {
        ModuleFinder own = ModuleFinder.of(jar);
        ModuleDescriptor plugin = own.findAll().iterator().next().descriptor();
        for (ModuleDescriptor.Requires needed : plugin.requires()) {
            boolean optional = needed.modifiers().contains(ModuleDescriptor.Requires.Modifier.STATIC);
            if (!optional
                    && !api.shares(needed.name())
                    && standIns.find(needed.name()).isEmpty()) {
                throw new FindException(
                        "the module " + needed.name() + " is required; put its jar under lib/ inside the plugin");
            }
        }
        ModuleLayer boot = ModuleLayer.boot();
        Configuration graph = boot.configuration()
                .resolve(ModuleFinder.compose(own, standIns), ModuleFinder.of(), Set.of(plugin.name()));
        ModuleLayer.Controller layer = ModuleLayer.defineModulesWithOneLoader(graph, List.of(boot), classPath);
        Module module = layer.layer().findModule(plugin.name()).orElseThrow();
        layer.addReads(module, classPath.getUnnamedModule()).enableNativeAccess(module);
        // kcp reads the plugin's scripts, builds its arguments and writes its results, and its own libraries may
        // reflect.
        for (Module reader : List.of(
                Plugin.class.getModule(),
                IsolatedLoader.class.getModule(),
                ObjectMapper.class.getModule(),
                classPath.getUnnamedModule())) {
            module.getPackages().forEach(name -> layer.addOpens(module, name, reader));
        }
        return module.getClassLoader();
    }

    private static URLClassLoader classPath(JarDescriptor descriptor, ApiOnlyLoader api, List<Path> jars)
            throws IOException {
        var urls = new ArrayList<URL>();
        for (Path jar : jars) {
            urls.add(jar.toUri().toURL());
        }
        return new URLClassLoader(descriptor.getPluginId(), urls.toArray(URL[]::new), api);
    }
}
