package dev.kcp.plugins.obsidianexport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.support.UserText;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** The notes of a vault that kcp wrote, wherever the user has moved them. */
final class NoteInventory {
    static final String ID = "kcp_id";
    static final String PROJECT = "kcp_project";

    /**
     * One note.
     *
     * @param properties its lines of properties; none if it is not written yet
     */
    record Note(String id, String project, Path file, List<String> properties) {
        /** The value of a property; empty if the note lacks it. */
        String property(String key) {
            return value(properties, key).orElse("");
        }

        String title() {
            return property("title").replace("[ [", "[[");
        }

        String sessionId() {
            return value(properties, "session_id").orElse(id.substring(id.indexOf('/') + 1));
        }

        /** The name of its file, without the extension. */
        String name() {
            return String.valueOf(file.getFileName()).replaceFirst("(?i)\\.md$", "");
        }

        boolean isSession() {
            return id.startsWith(Vault.SESSION_ID_PREFIX);
        }

        boolean isPromoted() {
            return id.startsWith(Vault.PROMOTED_ID_PREFIX);
        }

        boolean isIndex() {
            return id.startsWith(Vault.indexId(""));
        }
    }

    private static final int HEAD_CHARS = 16_384;

    private final Map<String, Note> notes = new HashMap<>();
    private final Map<Path, Note> byFile = new TreeMap<>();
    private final Map<Path, String> unreadable = new HashMap<>();
    private final List<Path> temporaryFiles = new ArrayList<>();

    NoteInventory(Path root) throws IOException {
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                String name = String.valueOf(folder.getFileName());
                return !folder.equals(root) && (name.startsWith(".") || name.equals("node_modules"))
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()
                        && file.toString().toLowerCase(Locale.ROOT).endsWith(".md")) {
                    read(file);
                } else if (NoteFile.isTemporary(String.valueOf(file.getFileName()))) {
                    temporaryFiles.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                if (failure instanceof AccessDeniedException
                        && !file.endsWith("lost+found")
                        && !String.valueOf(file.getFileName()).startsWith(".")) {
                    unreadable.put(file, NoteFile.cause(failure));
                }
                return FileVisitResult.CONTINUE;
            }
        });
    }

    Optional<Note> find(String id) {
        return Optional.ofNullable(notes.get(id));
    }

    Optional<Note> at(Path file) {
        return Optional.ofNullable(byFile.get(file));
    }

    /** Every note, and each copy that the user has made of one. */
    List<Note> all() {
        return List.copyOf(byFile.values());
    }

    /** The files and folders that could not be opened, each with the cause. */
    Map<Path, String> unreadable() {
        return unreadable;
    }

    List<Path> temporaryFiles() {
        return temporaryFiles;
    }

    List<Note> of(String project) {
        return notes.values().stream()
                .filter(note -> note.project().equalsIgnoreCase(project))
                .toList();
    }

    /** Adds a note. If the user has copied it, {@link #find} returns the copy with the shortest path. */
    void add(Note note) {
        byFile.put(note.file(), note);
        notes.merge(
                note.id(),
                note,
                BinaryOperator.minBy(Comparator.comparingInt(
                                (Note one) -> one.file().toString().length())
                        .thenComparing(Note::file)));
    }

    private void read(Path file) {
        try {
            String head = head(file);
            List<String> properties =
                    head.contains(ID) ? List.copyOf(NoteText.parse(head).properties()) : List.of();
            value(properties, ID)
                    .ifPresent(id -> add(new Note(id, value(properties, PROJECT).orElse(""), file, properties)));
        } catch (IOException e) {
            // The file's name stays taken, so no export writes over it.
            unreadable.put(file, NoteFile.cause(e));
        }
    }

    private static String head(Path file) throws IOException {
        try (Reader in = UserText.open(file)) {
            var head = new char[HEAD_CHARS];
            return new String(head, 0, Math.max(0, in.read(head)));
        } catch (CharacterCodingException _) {
            // The id of a note in another encoding is still needed, so that the note is reported and not written a
            // second time.
            try (InputStream in = Files.newInputStream(file)) {
                return new String(in.readNBytes(HEAD_CHARS), UTF_8);
            }
        }
    }

    /** Reads a value on one line, as kcp or Obsidian quotes it. */
    private static Optional<String> value(List<String> properties, String key) {
        return properties.stream()
                .filter(line -> line.startsWith(key + ":"))
                .map(line -> line.substring(key.length() + 1).strip())
                .map(value -> value.startsWith("\"")
                        ? value.replaceAll("\\\\([\\\\\"])", "$1")
                        : value.startsWith("'") ? value.replace("''", "'") : value)
                .map(value -> value.replaceFirst("^([\"'])(.*)\\1$", "$2"))
                .findFirst();
    }
}
