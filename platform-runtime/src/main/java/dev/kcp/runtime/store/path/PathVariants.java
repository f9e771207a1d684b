package dev.kcp.runtime.store.path;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The other ways in which one path may be written. */
public final class PathVariants {
    private PathVariants() {}

    /** The path itself, and then composed and decomposed: macOS takes either, and programs there report both. */
    public static List<Path> inUnicode(Path path) {
        String text = path.toString();
        return text.chars().allMatch(c -> c < 0x80)
                ? List.of(path)
                : Stream.of(text, composed(text), Normalizer.normalize(text, Normalizer.Form.NFD))
                        .distinct()
                        .map(Path::of)
                        .toList();
    }

    public static String composed(String path) {
        return Normalizer.normalize(path, Normalizer.Form.NFC);
    }

    /** The spelling under which it exists, or else as much of it as does. */
    public static Path onDisk(Path path) {
        for (Path top = path; top != null && inUnicode(top).size() > 1; top = top.getParent()) {
            Optional<Path> existing =
                    inUnicode(top).stream().filter(Files::exists).findFirst();
            if (existing.isPresent()) {
                return existing.get().resolve(top.relativize(path));
            }
        }
        return path;
    }

    /** Where the links in a path lead. Its last names need not exist. */
    public static Path withoutLinks(Path path) {
        for (Path top = path; top != null; top = top.getParent()) {
            // Asking first spares each of a shell line's many words an exception.
            if (top.toFile().exists()) {
                try {
                    return top.toRealPath().resolve(top.relativize(path));
                } catch (IOException _) {
                    // It has just gone, or cannot be entered. The folder above may do.
                }
            }
        }
        return path;
    }

    /** Expands an absolute path name by name, to at most {@code limit} paths. The function gives what a name may mean in a folder. */
    public static List<Path> expand(Path path, BiFunction<Path, String, Stream<Path>> meanings, int limit) {
        List<Path> places = List.of(Path.of("/"));
        for (Path name : path) {
            places = places.stream()
                    .flatMap(folder -> meanings.apply(folder, name.toString()))
                    .limit(limit)
                    .toList();
        }
        return places;
    }
}
