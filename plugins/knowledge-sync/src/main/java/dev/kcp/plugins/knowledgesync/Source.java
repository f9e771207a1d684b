package dev.kcp.plugins.knowledgesync;

import dev.kcp.api.store.Database;
import dev.kcp.api.store.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A registered folder.
 *
 * @param folder its real path, without links
 * @param link the path by which it was added, if that leads through a link; otherwise empty
 * @param rulesFolder the project whose Read rules hold for it, since a model added it from there; empty if the user did
 * @param fileKey the folder's device and inode when it was last read
 */
record Source(
        long id,
        String label,
        Path folder,
        String link,
        String glob,
        Set<Enrichment> enrichments,
        String rulesFolder,
        String fileKey,
        Instant synced) {
    static Source of(Database.Row row) {
        return new Source(
                row.number("id"),
                row.text("label"),
                Path.of(row.text("project")),
                row.text("link"),
                row.text("glob"),
                Enrichment.parse(List.of(row.text("enrichments"))),
                row.text("guard"),
                row.text("identity"),
                Instant.ofEpochMilli(row.number("synced")));
    }

    boolean has(Enrichment enrichment) {
        return enrichments.contains(enrichment);
    }

    /** Whether {@code kcp forget --text} of version 0.1 took a word out of its path, glob or rules folder. */
    boolean isDamaged() {
        return glob.contains(Storage.FORGOTTEN)
                || Stream.of(folder.toString(), rulesFolder)
                        .anyMatch(path -> path.contains(Storage.FORGOTTEN) && !Files.exists(Path.of(path)));
    }

    /**
     * The folder's device and inode now; empty if it is gone. It differs from {@link #fileKey} once the folder is
     * replaced.
     */
    String currentFileKey() {
        try {
            BasicFileAttributes attributes = Files.readAttributes(folder, BasicFileAttributes.class);
            return attributes.isDirectory() ? String.valueOf(attributes.fileKey()) : "";
        } catch (IOException _) {
            return "";
        }
    }

    /** Whether the folder is gone, or was replaced by one with only hidden files, as when a disk is unplugged. */
    boolean isMissing() {
        String now = currentFileKey();
        if (now.isEmpty() || fileKey.isEmpty() || now.equals(fileKey)) {
            return now.isEmpty();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.allMatch(entry -> String.valueOf(entry.getFileName()).matches("\\..*|lost\\+found"));
        } catch (IOException _) {
            return true;
        }
    }
}
