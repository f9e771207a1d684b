package dev.kcp.runtime.store.sqlite;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.runtime.base.FileStamp;
import dev.kcp.runtime.base.Mappers;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Verified copies of what cannot be made again: the archive, and the permanent captures. Each is a folder under {@code
 * data/snapshots}, named by a number that only grows, since the clock may be wrong.
 */
public final class Snapshots {
    /**
     * What a snapshot holds, by which a change is noticed.
     *
     * @param position moves with each document or note that is stored or removed
     * @param sessions the number of documents that are parts of conversations
     * @param notes the number of permanent captures
     */
    public record Content(String identity, long position, long sessions, long notes, long documents) {}

    /** A snapshot's file {@code about.json}. The time is in epoch milliseconds. */
    public record About(long time, Content content) {}

    static final String FOLDER = "snapshots";
    private static final String ABOUT = "about.json";
    private static final int KEPT = 2;

    private final Path folder;
    private final Sqlite archive;
    private final Sqlite originals;
    private final InstantSource clock;

    public Snapshots(Path data, Sqlite archive, Sqlite originals, InstantSource clock) {
        this.folder = data.resolve(FOLDER);
        this.archive = archive;
        this.originals = originals;
        this.clock = clock;
    }

    /** The copies of one database, the newest first. */
    static List<Path> of(DatabaseFile file) throws IOException {
        return list(file.folder().resolve(FOLDER)).stream()
                .map(snapshot -> new DatabaseFile(snapshot, file.name()).path())
                .filter(Files::exists)
                .toList();
    }

    /** Deletes all, in a home whose databases nobody has open. */
    public static void deleteIn(Path data) throws IOException {
        PrivateFiles.delete(data.resolve(FOLDER));
    }

    public Path folder() {
        return folder;
    }

    public Optional<About> newest() {
        try {
            return list(folder).stream()
                    .findFirst()
                    .flatMap(snapshot -> Mappers.readIfValid(snapshot.resolve(ABOUT), About.class));
        } catch (IOException _) {
            // One that cannot be read is as good as none, and the next takes its place.
            return Optional.empty();
        }
    }

    /** A number that changes whenever a document or a note does. It is cheap enough to poll every few seconds. */
    public long position() {
        String moves =
                "SELECT coalesce((SELECT max(seq) FROM removals), 0) + coalesce((SELECT max(seq) FROM documents), 0)";
        return archive.selectNumber(moves)
                + originals.selectNumber("SELECT count(*) + total(seq) FROM permanent JOIN originals USING (id)");
    }

    public Content content() {
        return new Content(
                archive.identity(),
                position(),
                archive.selectNumber("SELECT count(*) FROM documents WHERE group_name <> ''"),
                originals.selectNumber("SELECT count(*) FROM permanent"),
                archive.selectNumber("SELECT count(*) FROM documents"));
    }

    public long archiveBytes() {
        return FileStamp.of(archive.file().path()).size()
                + FileStamp.of(Path.of(archive.file().path() + "-wal")).size();
    }

    /** Takes a snapshot without blocking writers. The oldest is deleted only after the new one has been verified. */
    public synchronized void take() throws IOException {
        Path draft = folder.resolve("draft");
        PrivateFiles.delete(draft);
        PrivateFiles.createFolders(draft);
        try {
            // A full disk would also stop the hooks from storing.
            if (Files.getFileStore(draft).getUsableSpace() < 2 * archiveBytes()) {
                throw new IOException("the disk has too little room for a snapshot of the archive");
            }
            var about = new About(clock.millis(), content());
            archive.copyVerified(new DatabaseFile(draft, "archive").path());
            copyNotes(new DatabaseFile(draft, "originals").path());
            PrivateFiles.replace(draft.resolve(ABOUT), Mappers.write(about));
            for (Path file : PrivateFiles.list(draft)) {
                try (var channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    channel.force(true);
                }
            }
            List<Path> older = list(folder);
            long number = older.isEmpty() ? 1 : numberOf(older.getFirst()) + 1;
            for (Path old : older.stream().skip(KEPT - 1).toList()) {
                PrivateFiles.delete(old);
            }
            Files.move(draft, folder.resolve(Long.toString(number)), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            PrivateFiles.delete(draft);
        }
    }

    /** Deletes all, one that is being taken too. Returns whether there were any. */
    public synchronized boolean delete() throws IOException {
        boolean any = !list(folder).isEmpty();
        PrivateFiles.delete(folder);
        return any;
    }

    private void copyNotes(Path target) throws IOException {
        try (var copy = new SqlSession(PrivateFiles.touch(target))) {
            Migrations.apply(
                    copy,
                    target,
                    Migrations.RUNTIME,
                    Migrations.bundled(originals.file().name()));
            copy.update("ATTACH ? AS live", originals.file().path().toString());
            copy.script("""
                    BEGIN;
                    INSERT INTO main.permanent SELECT * FROM live.permanent;
                    INSERT INTO main.originals SELECT * FROM live.originals WHERE id IN main.permanent;
                    COMMIT;
                    DETACH live""");
            if (!copy.isSound()) {
                throw new IOException(target + " was not written whole");
            }
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        return PrivateFiles.list(folder).stream()
                .filter(snapshot -> String.valueOf(snapshot.getFileName()).matches("\\d{1,18}"))
                .sorted(Comparator.comparingLong(Snapshots::numberOf).reversed())
                .toList();
    }

    private static long numberOf(Path snapshot) {
        return Long.parseLong(String.valueOf(snapshot.getFileName()));
    }
}
