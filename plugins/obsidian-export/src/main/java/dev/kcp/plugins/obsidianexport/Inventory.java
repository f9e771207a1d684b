package dev.kcp.plugins.obsidianexport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** The notes of a vault that kcp wrote, wherever the user has moved them. */
final class Inventory {
    static final String ID = "kcp_id";
    static final String PROJECT = "kcp_project";

    record Note(String id, String project, Path file) {}

    private static final int HEAD_BYTES = 16_384;

    private final Map<String, Note> notes = new HashMap<>();

    Inventory(Path root) throws IOException {
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes about) {
                String name = String.valueOf(folder.getFileName());
                return !folder.equals(root) && (name.startsWith(".") || name.equals("node_modules"))
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes about) {
                if (about.isRegularFile()
                        && file.toString().toLowerCase(Locale.ROOT).endsWith(".md")) {
                    read(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                return FileVisitResult.CONTINUE;
            }
        });
    }

    Optional<Note> find(String id) {
        return Optional.ofNullable(notes.get(id));
    }

    List<Note> of(String project) {
        return notes.values().stream()
                .filter(note -> note.project().equalsIgnoreCase(project))
                .toList();
    }

    /** Of a note and the user's copies of it, the one with the shortest path counts. */
    void add(Note note) {
        notes.merge(
                note.id(),
                note,
                BinaryOperator.minBy(Comparator.comparingInt(
                                (Note one) -> one.file().toString().length())
                        .thenComparing(Note::file)));
    }

    private void read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String head = new String(in.readNBytes(HEAD_BYTES), UTF_8);
            List<String> properties = head.contains(ID) ? Page.parse(head).properties() : List.of();
            value(properties, ID)
                    .ifPresent(id -> add(new Note(id, value(properties, PROJECT).orElse(""), file)));
        } catch (IOException _) {
            // Its name stays taken, so it is not written over.
        }
    }

    /** These values are made of safe file names, so YAML has nothing to escape in them. */
    private static Optional<String> value(List<String> properties, String key) {
        return properties.stream()
                .filter(line -> line.startsWith(key + ":"))
                .map(line -> line.substring(key.length() + 1).strip().replaceFirst("^([\"'])(.*)\\1$", "$2"))
                .findFirst();
    }
}
