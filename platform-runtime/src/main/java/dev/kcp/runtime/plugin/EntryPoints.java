package dev.kcp.runtime.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.api.Plugin;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.reflect.AccessFlag;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.pf4j.Extension;
import org.pf4j.PluginWrapper;
import org.pf4j.processor.ExtensionStorage;

/**
 * The classes by which kcp enters a plugin. Finding them runs none of its code.
 *
 * @param lifeCycle its {@code Plugin-Class}, if it names one
 * @param plugins its {@code ServiceLoader} providers, and then its pf4j extensions by their ordinals
 * @param unused the names of its extensions that are no {@link Plugin}
 */
record EntryPoints(Optional<Class<? extends org.pf4j.Plugin>> lifeCycle, List<Entry> plugins, List<String> unused) {
    /** Where pf4j's annotation processor lists the extensions. */
    static final String INDEX = "META-INF/extensions.idx";

    record Entry(Class<? extends Plugin> type, Callable<Plugin> factory) {}

    static EntryPoints find(Path jar, JarDescriptor descriptor, ClassLoader loader) throws PluginRefusedException {
        try {
            var plugins = new LinkedHashMap<Class<?>, Entry>();
            ServiceLoader.load(Plugin.class, loader).stream()
                    .forEach(provider -> plugins.put(provider.type(), new Entry(provider.type(), provider::get)));
            Optional<Class<? extends org.pf4j.Plugin>> lifeCycle = lifeCycle(descriptor, loader);
            var candidates = new ArrayList<Class<?>>(descriptor.usesPf4j() ? extensions(jar, loader) : List.of());
            lifeCycle.filter(Plugin.class::isAssignableFrom).ifPresent(candidates::addFirst);
            var unused = new ArrayList<String>();
            for (Class<?> type : candidates) {
                if (Plugin.class.isAssignableFrom(type)) {
                    Class<? extends Plugin> plugin = type.asSubclass(Plugin.class);
                    plugins.putIfAbsent(
                            type,
                            new Entry(plugin, () -> plugin.getConstructor().newInstance()));
                } else {
                    unused.add(type.getName());
                }
            }
            if (plugins.isEmpty() && lifeCycle.isEmpty()) {
                throw new PluginRefusedException("it names no plugin; name a dev.kcp.api.Plugin in META-INF/services"
                        + " or by 'provides', or mark one as a pf4j @Extension");
            }
            return new EntryPoints(lifeCycle, List.copyOf(plugins.values()), List.copyOf(unused));
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError | ServiceConfigurationError e) {
            throw PluginRefusedException.notLoadable(e);
        }
    }

    /** What its author should know, although it runs; may be empty. */
    String remark() {
        if (!unused.isEmpty()) {
            return "its extension " + unused.getFirst()
                    + " does not implement dev.kcp.api.Plugin, so kcp does not use it";
        }
        return plugins.isEmpty()
                ? "it has no extension that implements dev.kcp.api.Plugin, so it contributes nothing"
                : "";
    }

    /** Makes the plugin, with its {@code Plugin-Class}. */
    Plugin create(Supplier<PluginWrapper> wrapper) throws Exception {
        return create(lifeCycle, plugins, wrapper);
    }

    /** Makes only those parts that have {@link Declarations}. */
    Plugin createDeclaring(Supplier<PluginWrapper> wrapper) throws Exception {
        List<Entry> declaring =
                plugins.stream().filter(entry -> declares(entry.type())).toList();
        return create(
                lifeCycle.filter(type ->
                        declaring.stream().anyMatch(entry -> entry.type().equals(type))),
                declaring,
                wrapper);
    }

    private static Plugin create(
            Optional<Class<? extends org.pf4j.Plugin>> lifeCycle, List<Entry> entries, Supplier<PluginWrapper> wrapper)
            throws Exception {
        org.pf4j.Plugin outer = lifeCycle.isEmpty() ? null : construct(lifeCycle.get(), wrapper.get());
        var parts = new ArrayList<Plugin>();
        for (Entry entry : entries) {
            parts.add(
                    outer instanceof Plugin both && both.getClass().equals(entry.type())
                            ? both
                            : entry.factory().call());
        }
        return outer == null && parts.size() == 1 ? parts.getFirst() : new CompositePlugin(outer, parts);
    }

    /** pf4j's own factory would log what the constructor throws, and hide it from the user. */
    private static org.pf4j.Plugin construct(Class<? extends org.pf4j.Plugin> type, PluginWrapper wrapper)
            throws ReflectiveOperationException {
        try {
            return type.getConstructor(PluginWrapper.class).newInstance(wrapper);
        } catch (NoSuchMethodException _) {
            return type.getConstructor().newInstance();
        }
    }

    private static boolean declares(Class<? extends Plugin> type) {
        return Stream.of(type.getMethods())
                .anyMatch(method -> Declarations.METHODS.contains(method.getName())
                        && !method.getDeclaringClass().equals(Plugin.class));
    }

    private static Optional<Class<? extends org.pf4j.Plugin>> lifeCycle(JarDescriptor descriptor, ClassLoader loader)
            throws ClassNotFoundException, PluginRefusedException {
        if (descriptor.pluginClass().isEmpty()) {
            return Optional.empty();
        }
        Class<?> type = Class.forName(descriptor.pluginClass().get(), false, loader);
        if (!org.pf4j.Plugin.class.isAssignableFrom(type)) {
            throw new PluginRefusedException("its Plugin-Class " + type.getName() + " does not extend org.pf4j.Plugin");
        }
        return Optional.of(type.asSubclass(org.pf4j.Plugin.class));
    }

    private static List<Class<?>> extensions(Path jar, ClassLoader loader) throws IOException, ClassNotFoundException {
        var names = new TreeSet<String>();
        for (URL index : Collections.list(loader.getResources(INDEX))) {
            URLConnection connection = index.openConnection();
            connection.setUseCaches(false);
            try (var in = new InputStreamReader(connection.getInputStream(), UTF_8)) {
                ExtensionStorage.read(in, names);
            }
        }
        var types = new ArrayList<Class<?>>();
        for (String name : names.isEmpty() ? annotatedIn(jar) : names) {
            types.add(Class.forName(name, false, loader));
        }
        types.sort(Comparator.comparingInt(type -> type.isAnnotationPresent(Extension.class)
                ? type.getAnnotation(Extension.class).ordinal()
                : 0));
        return types;
    }

    /** Since Java 23 the compiler runs no annotation processor unasked, so a jar built by pf4j's guide may have no index. */
    private static Set<String> annotatedIn(Path jar) throws IOException {
        var names = new TreeSet<String>();
        try (var file = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(file.entries())) {
                if (entry.getName().endsWith(".class") && !entry.getName().startsWith("META-INF/")) {
                    ClassModel type =
                            ClassFile.of().parse(file.getInputStream(entry).readAllBytes());
                    if (!type.flags().has(AccessFlag.ABSTRACT)
                            && type.findAttribute(Attributes.runtimeVisibleAnnotations()).stream()
                                    .flatMap(attribute -> attribute.annotations().stream())
                                    .anyMatch(annotation ->
                                            annotation.className().equalsString(Extension.class.descriptorString()))) {
                        names.add(type.thisClass().asInternalName().replace('/', '.'));
                    }
                }
            }
        }
        return names;
    }
}
