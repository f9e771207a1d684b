package dev.kcp.runtime.plugin;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.Plugin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pf4j.DefaultPluginDescriptor;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginDescriptorFinder;

/** Reads who a jar is from its manifest. Every attribute is optional; the id defaults to the file's name. */
final class JarDescriptors implements PluginDescriptorFinder {
    private static final class Described extends DefaultPluginDescriptor {
        private final boolean hasNativeCode;

        /** Takes what gives an attribute's value, or a default. */
        Described(Path jar, BinaryOperator<String> attribute) {
            super(
                    attribute.apply("Plugin-Id", idFromName(jar)).toLowerCase(Locale.ROOT),
                    attribute.apply("Plugin-Description", ""),
                    org.pf4j.Plugin.class.getName(),
                    attribute.apply("Plugin-Version", "unknown"),
                    attribute.apply("Plugin-Requires", Plugin.API_VERSION),
                    "",
                    "");
            hasNativeCode = Boolean.parseBoolean(attribute.apply("Plugin-Native", "false"));
        }
    }

    private static final Pattern VERSIONED_NAME = Pattern.compile("(?i)(.+?)(?:-(\\d.*))?\\.jar");
    private static final Pattern API_VERSION = Pattern.compile("(?:>=)?\\s*(\\d{1,6})(?:\\.(\\d{1,6}))?(?:\\.\\d+)?");

    @Override
    public boolean isApplicable(Path jar) {
        return true;
    }

    @Override
    public PluginDescriptor find(Path jar) {
        try (var file = new JarFile(jar.toFile(), false)) {
            Attributes attributes =
                    requireNonNullElse(file.getManifest(), new Manifest()).getMainAttributes();
            BinaryOperator<String> attribute = (name, absent) -> Optional.ofNullable(attributes.getValue(name))
                    .map(String::strip)
                    .filter(value -> !value.isEmpty())
                    .orElse(absent);
            return new Described(jar, attribute);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static boolean isNative(PluginDescriptor descriptor) {
        return descriptor instanceof Described described && described.hasNativeCode;
    }

    /** {@code team-rules} for {@code team-rules-1.2.jar}. */
    static String idFromName(Path jar) {
        return VERSIONED_NAME
                .matcher(String.valueOf(jar.getFileName()))
                .replaceFirst("$1")
                .toLowerCase(Locale.ROOT);
    }

    /** Whether an API of version {@code offered} serves a plugin: the same major version, and no older minor one. */
    static boolean serves(String offered, String required) {
        Matcher has = API_VERSION.matcher(offered);
        Matcher needs = API_VERSION.matcher(required);
        return has.matches()
                && needs.matches()
                && number(has, 1) == number(needs, 1)
                && number(has, 2) >= number(needs, 2);
    }

    /** Why a plugin is refused that this kcp does not {@link #serves serve}. */
    static String mismatch(String required) {
        return "it needs plugin API " + required + ", and this kcp has " + Plugin.API_VERSION
                + "; rebuild it, or change kcp";
    }

    private static int number(Matcher version, int part) {
        return Integer.parseInt(requireNonNullElse(version.group(part), "0"));
    }
}
