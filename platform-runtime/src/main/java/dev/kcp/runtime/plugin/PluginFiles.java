package dev.kcp.runtime.plugin;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The two kinds of file that hold a plugin: a jar, and pf4j's zip with {@code classes/} and {@code lib/}. */
public final class PluginFiles {
    /** Matches the name of either. */
    public static final String NAMES = "(?is).*\\.(jar|zip)";

    private static final String CLASSES = "classes/";

    private static final Pattern NAME = Pattern.compile(NAMES);

    private PluginFiles() {}

    public static boolean isPlugin(String fileName) {
        return NAME.matcher(fileName).matches();
    }

    /** {@code .jar} or {@code .zip}, in lower case. */
    public static String suffix(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".zip") ? ".zip" : ".jar";
    }

    /** The name under which a file's private copy is loaded. */
    static String jarName(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?i)\\.(jar|zip)$", ".jar");
    }

    /** Writes a zip's content as the jar that it would be, so that nothing else need know of zips. */
    static void repack(Path zip, Path jar) throws IOException {
        try (var in = new ZipFile(zip.toFile());
                var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            List<? extends ZipEntry> entries =
                    in.stream().filter(entry -> !entry.isDirectory()).toList();
            int top = topFolder(entries).length();
            var written = new HashSet<String>();
            for (ZipEntry entry : entries) {
                String name = entry.getName().substring(top);
                String inJar = name.startsWith(CLASSES) ? name.substring(CLASSES.length()) : name;
                if (written.add(inJar)) {
                    out.putNextEntry(new ZipEntry(inJar));
                    in.getInputStream(entry).transferTo(out);
                }
            }
        }
    }

    /** The folder that Maven's assembly plugin puts around everything unless it is told not to; empty if there is none. */
    private static String topFolder(List<? extends ZipEntry> entries) {
        String first = entries.isEmpty() ? "" : entries.getFirst().getName();
        String top = first.substring(0, first.indexOf('/') + 1);
        return !top.equals(CLASSES)
                        && !top.equals("lib/")
                        && entries.stream().allMatch(entry -> entry.getName().startsWith(top))
                ? top
                : "";
    }
}
