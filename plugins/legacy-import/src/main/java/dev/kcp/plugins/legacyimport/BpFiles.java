package dev.kcp.plugins.legacyimport;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Where bpcontext's settings and its registry of sources are, if anywhere. */
record BpFiles(Optional<Path> config, Optional<Path> registry) {
    private static final String CONFIG = "config.toml";
    private static final String REGISTRY = "knowledge.db";

    /** In its usual places on Linux and macOS. */
    static BpFiles of(Path home, Map<String, String> environment) {
        return new BpFiles(
                usual(home, environment.getOrDefault("XDG_CONFIG_HOME", ""), ".config", CONFIG),
                usual(home, environment.getOrDefault("XDG_DATA_HOME", ""), ".local/share", REGISTRY));
    }

    /** In a folder, or one of the two files. */
    static BpFiles at(Path place) {
        if (Files.isDirectory(place)) {
            return new BpFiles(existing(place.resolve(CONFIG)), existing(place.resolve(REGISTRY)));
        }
        String name = String.valueOf(place.getFileName()).toLowerCase(Locale.ROOT);
        return new BpFiles(
                existing(place).filter(_ -> name.contains(".toml")),
                existing(place).filter(_ -> name.contains("knowledge") && name.contains(".db")));
    }

    List<Path> all() {
        return Stream.concat(config.stream(), registry.stream()).toList();
    }

    private static Optional<Path> usual(Path home, String chosen, String standard, String name) {
        return Stream.of(chosen, standard, "Library/Application Support")
                .filter(folder -> !folder.isEmpty())
                .flatMap(folder -> existing(home.resolve(folder, "bpcontext", name)).stream())
                .findFirst();
    }

    private static Optional<Path> existing(Path file) {
        return Optional.of(file).filter(Files::isRegularFile);
    }
}
