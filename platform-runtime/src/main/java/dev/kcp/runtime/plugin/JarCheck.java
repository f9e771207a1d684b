package dev.kcp.runtime.plugin;

import dev.kcp.api.text.Text;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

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

    /** Takes a copy of a jar or a zip in a folder of its own, into which its libraries are unpacked. */
    public static Verdict of(Path file) {
        try {
            Path copy = file.resolveSibling(PluginFiles.jarName(file));
            if (PluginFiles.suffix(file).equals(".zip")) {
                PluginFiles.repack(file, copy);
            } else {
                copy = file;
            }
            JarDescriptor descriptor = JarDescriptor.read(copy);
            descriptor.checkRequirements();
            checkId(descriptor);
            checkClassFiles(copy);
            checkEntryPoints(copy, descriptor);
            return new Fit(descriptor.getPluginId());
        } catch (PluginRefusedException e) {
            return new Unfit(String.valueOf(e.getMessage()));
        } catch (IOException | RuntimeException e) {
            return new Unfit("it is not a readable jar (" + Text.cause(e) + "); build or copy it again");
        }
    }

    private static void checkId(JarDescriptor descriptor) throws PluginRefusedException {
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

    /** Loads the plugin's classes, which does not initialise them. */
    private static void checkEntryPoints(Path copy, JarDescriptor descriptor)
            throws IOException, PluginRefusedException {
        try (var loader = new IsolatedLoader(new Libraries(copy.resolveSibling("lib"))).load(copy, descriptor)) {
            var _ = EntryPoints.find(copy, descriptor, loader.classes());
        } catch (RuntimeException | LinkageError e) {
            throw PluginRefusedException.notLoadable(e);
        }
    }
}
