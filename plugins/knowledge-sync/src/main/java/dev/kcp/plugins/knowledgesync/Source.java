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
 * @param folder without links
 * @param link the path by which it was added, if that leads through a link; otherwise empty
 * @param guard the project whose Read rules hold for it, since a model added it from there; empty if the user did
 * @param identity what the file system called the folder when it was last read
 */
record Source(
        long id,
        String label,
        Path folder,
        String link,
        String glob,
        Set<Enrichment> enrichments,
        String guard,
        String identity,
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

    /** Whether it lacks a word of its path, glob or guard, which {@code kcp forget --text} of version 0.1 took out. */
    boolean isDamaged() {
        return glob.contains(Storage.FORGOTTEN)
                || Stream.of(folder.toString(), guard)
                        .anyMatch(path -> path.contains(Storage.FORGOTTEN) && !Files.exists(Path.of(path)));
    }

    /** Differs from {@link #identity} once another folder is in its place; empty if there is none. */
    String identityNow() {
        try {
            BasicFileAttributes about = Files.readAttributes(folder, BasicFileAttributes.class);
            return about.isDirectory() ? String.valueOf(about.fileKey()) : "";
        } catch (IOException _) {
            return "";
        }
    }

    /** Also if a folder with at most hidden files has taken its place, as the mount point of an unplugged disk does. */
    boolean isMissing() {
        String now = identityNow();
        if (now.isEmpty() || identity.isEmpty() || now.equals(identity)) {
            return now.isEmpty();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.allMatch(entry -> String.valueOf(entry.getFileName()).matches("\\..*|lost\\+found"));
        } catch (IOException _) {
            return true;
        }
    }
}
