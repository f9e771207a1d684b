package dev.kcp.plugins.legacyimport;

import dev.kcp.api.tool.Caller;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Where bpcontext's settings and its registry of sources are, if anywhere.
 *
 * @param captures the folder of its captures. They are not imported, but may be the only sign that it was used
 */
record BpcontextFiles(Optional<Path> config, Optional<Path> registry, Optional<Path> captures) {
    private static final String CONFIG = "config.toml";
    private static final String REGISTRY = "knowledge.db";
    private static final String CAPTURES = "content";

    /** Looks where bpcontext keeps them on Linux and macOS. */
    static BpcontextFiles inUsualPlaces(Caller caller) {
        return new BpcontextFiles(
                find(caller, "XDG_CONFIG_HOME", ".config", CONFIG, Files::isRegularFile),
                find(caller, "XDG_DATA_HOME", ".local/share", REGISTRY, Files::isRegularFile),
                find(caller, "XDG_DATA_HOME", ".local/share", CAPTURES, Files::isDirectory));
    }

    /** Looks in a folder, or takes one file. A copy such as {@code config.toml.bak} is recognised by a part of its name. */
    static BpcontextFiles at(Path place) {
        if (Files.isDirectory(place)) {
            return new BpcontextFiles(
                    existing(place.resolve(CONFIG)), existing(place.resolve(REGISTRY)), Optional.empty());
        }
        String name = String.valueOf(place.getFileName()).toLowerCase(Locale.ROOT);
        return new BpcontextFiles(
                existing(place).filter(_ -> name.contains(".toml")),
                existing(place).filter(_ -> name.contains("knowledge") && name.contains(".db")),
                Optional.empty());
    }

    /** The files to read, or else the folder that shows that bpcontext was used. */
    List<Path> all() {
        List<Path> files = Stream.concat(config.stream(), registry.stream()).toList();
        return files.isEmpty() ? captures.stream().toList() : files;
    }

    private static Optional<Path> find(
            Caller caller, String variable, String defaultFolder, String name, Predicate<Path> exists) {
        return Stream.concat(
                        caller.variable(variable).stream(), Stream.of(defaultFolder, "Library/Application Support"))
                .map(folder -> caller.userHome().resolve(folder, "bpcontext", name))
                .filter(exists)
                .findFirst();
    }

    private static Optional<Path> existing(Path file) {
        return Optional.of(file).filter(Files::isRegularFile);
    }
}
