package dev.kcp.runtime.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.Plugin;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.function.BinaryOperator;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.pf4j.DefaultPluginDescriptor;
import org.pf4j.DefaultVersionManager;
import org.pf4j.PluginDependency;

/**
 * Who a jar is, by its {@code plugin.properties} and its manifest, under pf4j's names. Every attribute is optional; the id
 * defaults to the file's name.
 */
final class JarDescriptor extends DefaultPluginDescriptor {
    private static final Pattern VERSIONED_NAME = Pattern.compile("(?i)(.+?)(?:-(\\d.*))?\\.(jar|zip)");
    private static final Pattern API_VERSION =
            Pattern.compile("(?:>=)?\\s*([1-9]\\d{0,5})(?:\\.(\\d{1,6}))?(?:\\.\\d+)?");

    private final boolean hasNativeCode;
    private final boolean usesPf4j;

    private JarDescriptor(Path file, Properties properties, Attributes manifest, boolean plainProvider) {
        BinaryOperator<String> attribute = (name, absent) -> Stream.of(
                        properties.getProperty("plugin." + name.toLowerCase(Locale.ROOT), ""),
                        requireNonNullElse(manifest.getValue("Plugin-" + name), ""))
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse(absent);
        super(
                attribute
                        .apply(
                                "Id",
                                VERSIONED_NAME
                                        .matcher(String.valueOf(file.getFileName()))
                                        .replaceFirst("$1"))
                        .toLowerCase(Locale.ROOT),
                attribute.apply("Description", ""),
                attribute.apply("Class", org.pf4j.Plugin.class.getName()),
                attribute.apply("Version", "unknown"),
                attribute.apply("Requires", Plugin.API_VERSION),
                attribute.apply("Provider", ""),
                attribute.apply("License", ""));
        setDependencies(attribute.apply("Dependencies", ""));
        hasNativeCode = Boolean.parseBoolean(attribute.apply("Native", "false"));
        usesPf4j = !plainProvider || pluginClass().isPresent();
    }

    /** Fails with an {@link UncheckedIOException} if the file is no jar. */
    static JarDescriptor read(Path jar) {
        try (var file = new JarFile(jar.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
            var properties = new Properties();
            ZipEntry entry = file.getEntry("plugin.properties");
            if (entry != null) {
                properties.load(new InputStreamReader(file.getInputStream(entry), UTF_8));
            }
            return new JarDescriptor(
                    jar,
                    properties,
                    requireNonNullElse(file.getManifest(), new Manifest()).getMainAttributes(),
                    file.getEntry(EntryPoints.INDEX) == null && namesProvider(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For a file that cannot be read. */
    static JarDescriptor byName(Path file) {
        return new JarDescriptor(file, new Properties(), new Attributes(), true);
    }

    boolean isNative() {
        return hasNativeCode;
    }

    /** Whether it is in pf4j's form, and so may use pf4j's classes. */
    boolean usesPf4j() {
        return usesPf4j;
    }

    /** The name of its subclass of {@link org.pf4j.Plugin}, if it has one. */
    Optional<String> pluginClass() {
        return Optional.of(getPluginClass()).filter(name -> !name.equals(org.pf4j.Plugin.class.getName()));
    }

    /** Refuses a plugin that needs another API, or another plugin. */
    void checkRequirements() throws PluginRefusedException {
        if (!serves(Plugin.API_VERSION, getRequires())) {
            throw new PluginRefusedException("it needs plugin API " + getRequires() + ", and this kcp has "
                    + Plugin.API_VERSION + "; rebuild it, or change kcp");
        }
        for (PluginDependency needed : getDependencies()) {
            if (!needed.isOptional()) {
                throw new PluginRefusedException(
                        "it depends on the plugin " + needed.getPluginId()
                                + ", and kcp's plugins do not see each other's classes; pack those under lib/, or use a Service");
            }
        }
    }

    /**
     * Whether an API of version {@code offered} serves a plugin. For a plain version that is the same major version, and no
     * older minor one. Anything else is one of pf4j's expressions, such as {@code *} or {@code >=1.0.0 & <2.0.0}.
     */
    static boolean serves(String offered, String required) {
        Matcher has = API_VERSION.matcher(offered);
        Matcher needs = API_VERSION.matcher(required);
        if (has.matches() && needs.matches()) {
            return number(has, 1) == number(needs, 1) && number(has, 2) >= number(needs, 2);
        }
        try {
            return new DefaultVersionManager()
                    .checkVersionConstraint(offered + ".0", required.matches("[\\d.]+") ? ">=" + required : required);
        } catch (RuntimeException _) {
            return false;
        }
    }

    private static int number(Matcher version, int part) {
        return Integer.parseInt(requireNonNullElse(version.group(part), "0"));
    }

    private static boolean namesProvider(JarFile file) throws IOException {
        ZipEntry module = file.getEntry("module-info.class");
        return module == null
                ? file.getEntry("META-INF/services/" + Plugin.class.getName()) != null
                : ModuleDescriptor.read(file.getInputStream(module)).provides().stream()
                        .anyMatch(provided -> provided.service().equals(Plugin.class.getName()));
    }
}
