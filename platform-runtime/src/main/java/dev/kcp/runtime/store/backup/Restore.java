package dev.kcp.runtime.store.backup;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.file.OwnedFile;
import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.runtime.base.Home;
import dev.kcp.runtime.store.sqlite.DatabaseFile;
import dev.kcp.runtime.store.sqlite.Snapshots;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;

/**
 * Puts a {@link Backup} in place. It runs in a process of its own, so that it works where the daemon cannot.
 *
 * @param declared the files of settings that the plugins declare
 */
public record Restore(Home home, List<OwnedFile> declared, Exclusive daemon) {
    /** The step that needs the databases to itself. */
    @FunctionalInterface
    public interface Step {
        Result run() throws IOException;
    }

    /** Keeps the daemon away for a step. */
    @FunctionalInterface
    public interface Exclusive {
        Result whileStopped(Step step) throws IOException, InterruptedException;
    }

    /**
     * What changed.
     *
     * @param setAside the databases that were in place before
     * @param settings the files that the home lacked, and now has from the backup
     */
    public record Result(List<Path> setAside, List<Path> settings) {}

    private static final List<String> DATABASES = List.of("archive", "originals");

    /** Where a backup is unpacked and checked. */
    public static Path staging(Home home) {
        return home.data().resolve("restoring");
    }

    /** Nothing changes unless the whole backup is sound. */
    public Result from(Path backup) throws IOException, InterruptedException {
        Path staging = staging(home);
        try (FileChannel only =
                FileChannel.open(PrivateFiles.touch(home.run().resolve("restore.lock")), StandardOpenOption.WRITE)) {
            if (only.tryLock() == null) {
                throw new BadInputException("another restore is under way; wait for it to end");
            }
            try {
                PrivateFiles.delete(staging);
                List<String> settings = unpack(backup, staging);
                return daemon.whileStopped(() -> putInPlace(staging, settings));
            } finally {
                PrivateFiles.delete(staging);
            }
        }
    }

    /** Returns the names of the settings. */
    private List<String> unpack(Path backup, Path staging) throws IOException {
        var settings = new ArrayList<String>();
        try (var zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(backup)))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                String name = entry.getName();
                if (Backup.isSetting(name, declared)) {
                    settings.add(name);
                } else if (DATABASES.stream().noneMatch(database -> name.equals(database + ".db"))) {
                    continue;
                }
                try (OutputStream out = Files.newOutputStream(PrivateFiles.touch(staging.resolve(name)))) {
                    zip.transferTo(out);
                }
            }
            for (String name : DATABASES) {
                var database = new DatabaseFile(staging, name);
                if (!Files.exists(database.path())) {
                    throw new BadInputException(backup + " is not a backup of kcp: it holds no " + name
                            + ".db; name a file that 'kcp backup' wrote");
                }
                database.prepareToRestore();
            }
        } catch (ZipException | EOFException | IllegalArgumentException e) {
            throw new BadInputException(
                    backup + " is damaged (" + Text.cause(e) + "); nothing was changed, try another backup");
        } catch (StorageException e) {
            throw new BadInputException(backup + " cannot be restored, and nothing was changed: "
                    + String.valueOf(e.getMessage()).replace(staging + "/", "its "));
        }
        return settings;
    }

    private Result putInPlace(Path staging, List<String> settings) throws IOException {
        var setAside = new ArrayList<Path>();
        Instant now = Instant.now();
        for (String name : DATABASES) {
            new DatabaseFile(staging, name).takeOverFrom(new DatabaseFile(home.data(), name));
            new DatabaseFile(home.data(), name)
                    .replaceBy(new DatabaseFile(staging, name).path(), now)
                    .ifPresent(setAside::add);
        }
        // They are of the databases that were set aside, and a repair must not mix their rows into these.
        Snapshots.deleteIn(home.data());
        var added = new ArrayList<Path>();
        for (String name : settings) {
            Path file = home.root().resolve(name);
            if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                PrivateFiles.createFolders(requireNonNull(file.getParent()));
                added.add(Files.move(staging.resolve(name), file));
            }
        }
        return new Result(setAside, added);
    }
}
