package dev.kcp.runtime.plugin;

import dev.kcp.api.file.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.FindException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * The jars from plugins' {@code lib/} folders, unpacked. Unpacking them and finding their module names would double the
 * time that plugins take to load, so both are kept from one daemon to the next, by each jar's checksum and size.
 */
final class Libraries {
    /** One that cannot be a module has an empty name. It cannot be required, and still serves on the class path. */
    record Library(Path jar, String module) {}

    private static final String LIB = "lib/";

    private final Path folder;
    private final Set<Path> used = new HashSet<>();

    Libraries(Path folder) {
        this.folder = folder;
    }

    synchronized List<Library> of(JarFile plugin) throws IOException {
        var libraries = new ArrayList<Library>();
        for (JarEntry entry : Collections.list(plugin.entries())) {
            String name = entry.getName();
            if (name.startsWith(LIB) && name.endsWith(".jar") && name.indexOf('/', LIB.length()) < 0) {
                libraries.add(unpacked(plugin, entry));
            }
        }
        return libraries;
    }

    /** Deletes those that nobody has asked this instance for. */
    synchronized void dropUnused() throws IOException {
        for (Path place : PrivateFiles.list(folder)) {
            if (!used.contains(place)) {
                PrivateFiles.delete(place);
            }
        }
    }

    private Library unpacked(JarFile plugin, JarEntry entry) throws IOException {
        String name = entry.getName().substring(LIB.length());
        Path place = folder.resolve(Long.toHexString(entry.getCrc()) + "-" + entry.getSize() + "-" + name);
        Path jar = place.resolve(name);
        Path module = place.resolve("module");
        used.add(place);
        // The name is written last, so a daemon that was killed on the way leaves none.
        if (!Files.exists(module) || jar.toFile().length() != entry.getSize()) {
            PrivateFiles.createFolders(place);
            try (InputStream in = plugin.getInputStream(entry)) {
                Files.copy(in, jar, StandardCopyOption.REPLACE_EXISTING);
            }
            PrivateFiles.replace(module, moduleName(jar));
        }
        return new Library(jar, Files.readString(module));
    }

    private static String moduleName(Path jar) {
        try {
            return ModuleFinder.of(jar).findAll().iterator().next().descriptor().name();
        } catch (FindException _) {
            return "";
        }
    }
}
