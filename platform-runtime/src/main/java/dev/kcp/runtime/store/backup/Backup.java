package dev.kcp.runtime.store.backup;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.store.Stores;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes a zip file with the archive, the originals, and the user's settings. The index can be rebuilt.
 *
 * @param declared the files of settings that the plugins declare
 */
public record Backup(Home home, Stores stores, List<OwnedFile> declared) {
    /** Whether a path below the home is that of a file of settings. */
    static boolean isSetting(String path, List<OwnedFile> declared) {
        return path.equals("config.yaml") || declared.stream().anyMatch(file -> file.covers(path));
    }

    /** Each database is as it was at one moment, and nobody waits for the copy. */
    public void writeTo(Path target) throws IOException {
        Path copies = Files.createTempDirectory("backup");
        Path draft =
                Files.createTempFile(PrivateFiles.createFolders(requireNonNull(target.getParent())), ".kcp-", ".tmp");
        try {
            try (var out = new FileOutputStream(draft.toFile());
                    var zip = new ZipOutputStream(new BufferedOutputStream(out))) {
                zip.setLevel(Deflater.BEST_SPEED);
                for (Path copy : stores.copyInto(copies)) {
                    add(zip, String.valueOf(copy.getFileName()), copy);
                }
                for (Path file : settings()) {
                    add(zip, home.root().relativize(file).toString(), file);
                }
                zip.finish();
                zip.flush();
                out.getFD().sync();
            }
            Files.move(draft, target);
        } finally {
            Files.deleteIfExists(draft);
            PrivateFiles.delete(copies);
        }
    }

    private List<Path> settings() throws IOException {
        var files = new TreeSet<>(PrivateFiles.list(home.root()));
        for (OwnedFile file : declared) {
            files.addAll(PrivateFiles.list(home.root().resolve(file.folder())));
        }
        return files.stream()
                .filter(file ->
                        isSetting(home.root().relativize(file).toString(), declared) && Files.isRegularFile(file))
                .toList();
    }

    private static void add(ZipOutputStream zip, String name, Path file) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        Files.copy(file, zip);
        zip.closeEntry();
    }
}
