package dev.kcp.runtime.plugin;

import dev.kcp.api.Plugin;
import dev.kcp.api.text.Text;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.pf4j.PluginDescriptor;

/** Finds out whether a jar could be started, without running any of its code. */
public final class JarCheck {
    /** The jar's id, or why it is no plugin. */
    public sealed interface Verdict {}

    public record Fit(String id) implements Verdict {}

    public record Unfit(String reason) implements Verdict {}

    /** The version of a class file is that of its Java, and this. */
    private static final int CLASS_VERSION_OFFSET = 44;

    private static final int PREVIEW = 0xFFFF;

    private JarCheck() {}

    /** Takes a copy in a folder of its own, into which the jar's libraries are unpacked. */
    public static Verdict of(Path copy) {
        try {
            PluginDescriptor descriptor = new JarDescriptors().find(copy);
            checkManifest(descriptor);
            checkClassFiles(copy);
            checkEntryPoint(copy, descriptor);
            return new Fit(descriptor.getPluginId());
        } catch (PluginRefusedException e) {
            return new Unfit(String.valueOf(e.getMessage()));
        } catch (IOException | UncheckedIOException e) {
            return new Unfit("it is not a readable jar (" + Text.cause(e) + "); build or copy it again");
        }
    }

    private static void checkManifest(PluginDescriptor descriptor) throws PluginRefusedException {
        if (!JarDescriptors.serves(Plugin.API_VERSION, descriptor.getRequires())) {
            throw new PluginRefusedException(JarDescriptors.mismatch(descriptor.getRequires()));
        }
        if (!descriptor.getPluginId().matches("\\w[\\w.-]{0,63}")) {
            throw new PluginRefusedException("its id would be '" + Text.oneLine(descriptor.getPluginId(), 80)
                    + "'; give its manifest a Plugin-Id of up to 64 letters, digits, dots and hyphens");
        }
    }

    /** Most classes are loaded only when a stage first needs them, which would be too late to tell. */
    private static void checkClassFiles(Path copy) throws IOException, PluginRefusedException {
        int java = Runtime.version().feature();
        try (var jar = new JarFile(copy.toFile(), false)) {
            for (JarEntry entry : jar.stream()
                    .filter(one ->
                            one.getName().endsWith(".class") && !one.getName().startsWith("META-INF/"))
                    .toList()) {
                try (var header = new DataInputStream(jar.getInputStream(entry))) {
                    if (header.readInt() != 0xCAFEBABE) {
                        throw new PluginRefusedException(entry.getName() + " in it is damaged; build it again");
                    }
                    boolean preview = header.readUnsignedShort() == PREVIEW;
                    int needed = header.readUnsignedShort() - CLASS_VERSION_OFFSET;
                    if (preview || needed > java) {
                        throw new PluginRefusedException(
                                "it was compiled " + (preview ? "with preview features" : "for Java " + needed)
                                        + ", and kcp runs plain Java " + java + "; build it with --release " + java);
                    }
                }
            }
        }
    }

    /** Loads the plugin's class, which does not initialise it. */
    private static void checkEntryPoint(Path copy, PluginDescriptor descriptor)
            throws IOException, PluginRefusedException {
        long found;
        try (var loader = new IsolatedLoader(new Libraries(copy.resolveSibling("lib"))).loadPlugin(copy, descriptor)) {
            found = ServiceLoader.load(Plugin.class, loader.classes()).stream()
                    .toList()
                    .size();
        } catch (RuntimeException | LinkageError | ServiceConfigurationError e) {
            throw new PluginRefusedException("it cannot be loaded: " + Text.cause(e));
        }
        if (found != 1) {
            throw new PluginRefusedException("it names " + (found == 0 ? "no plugin" : found + " plugins")
                    + "; name one class in META-INF/services/dev.kcp.api.Plugin, or by 'provides' in its module-info");
        }
    }
}
