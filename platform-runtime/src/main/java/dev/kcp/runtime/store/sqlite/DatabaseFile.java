package dev.kcp.runtime.store.sqlite;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.store.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A database as it lies on disk, with its log. The caller sees to it that nobody has it open. */
public record DatabaseFile(Path folder, String name) {
    /** The names of the files that {@link #setAside} leaves, without their logs. */
    public static final String ASIDE = "(archive|originals|index)\\.(damaged|replaced)-\\d+\\.db";

    public Path path() {
        return folder.resolve(name + ".db");
    }

    /** Whether it was damaged or replaced, and the rest of kcp has yet to be brought in step. */
    public boolean needsRepair() {
        return Files.exists(note());
    }

    /** Deletes the repair marker, unless the database was set aside again meanwhile: its salvage depends on the marker. */
    public void markRepaired() throws IOException {
        if (awaitingSalvage().isEmpty()) {
            Files.deleteIfExists(note());
        }
    }

    /**
     * Checks a database from a backup, and refuses it if it is damaged or from a newer kcp. It gets a new identity,
     * because its feed positions will be reused and an index must not resume from its old checkpoints.
     */
    public void prepareToRestore() {
        try (var session = new SqlSession(path())) {
            if (Migrations.version(
                                    session,
                                    path(),
                                    Migrations.RUNTIME,
                                    Migrations.bundled(name).size())
                            == 0
                    || !session.isSound()) {
                throw new StorageException(path() + " is damaged", null);
            }
            renewIdentity(session);
        }
    }

    /**
     * Copies the list of external copies from the database in use, and records a removal for each document that only
     * that one has. Otherwise a plugin's index that cannot list its ids would keep those documents for good.
     */
    public void takeOverFrom(DatabaseFile inUse) {
        boolean isArchive = name.equals("archive");
        try (var session = new SqlSession(path())) {
            if (Files.exists(inUse.path())) {
                Migrations.apply(session, path(), Migrations.RUNTIME, Migrations.bundled(name));
                session.update("ATTACH ? AS old", inUse.path().toString());
                session.script(
                        "INSERT INTO main.removals (id) SELECT id FROM old.%1$s UNION SELECT id FROM old.removals EXCEPT SELECT id FROM main.%1$s"
                                .formatted(isArchive ? "documents" : name));
                if (isArchive) {
                    session.script("INSERT OR REPLACE INTO main.outside_copies SELECT * FROM old.outside_copies");
                }
            }
        } catch (StorageException _) {
            // A restore must work however damaged or old the database in use is.
        }
    }

    /** Puts another file in its place, and returns where the one that was there is now. */
    public Optional<Path> replaceBy(Path other, Instant now) throws IOException {
        Optional<Path> aside = Files.exists(path()) ? Optional.of(asideAs("replaced", now)) : Optional.empty();
        PrivateFiles.replace(note(), "");
        new SchemaCopy(this).delete();
        moveTo(aside.orElse(asideAs("replaced", now)));
        Files.move(other, path(), StandardCopyOption.ATOMIC_MOVE);
        return aside;
    }

    /** Renames a damaged database. If it is to be salvaged, a marker file says so, which survives a killed daemon. */
    Path setAside(boolean toSalvage) throws IOException {
        Path aside = asideAs("damaged", Instant.now());
        if (toSalvage) {
            PrivateFiles.replace(note(), String.valueOf(aside.getFileName()));
        }
        moveTo(aside);
        return aside;
    }

    /** The file that was set aside, if nothing has taken its place yet. */
    Optional<Path> awaitingSalvage() throws IOException {
        return Files.exists(path()) || !Files.exists(note())
                ? Optional.empty()
                : Optional.of(Files.readString(note()))
                        .filter(aside -> aside.matches(ASIDE))
                        .map(folder::resolve)
                        .filter(Files::exists);
    }

    static void renewIdentity(SqlSession session) {
        session.script("DELETE FROM identity; INSERT INTO identity VALUES (lower(hex(randomblob(8))))");
    }

    private Path asideAs(String why, Instant now) {
        return folder.resolve(name + "." + why + "-" + now.toEpochMilli() + ".db");
    }

    private void moveTo(Path aside) throws IOException {
        for (String ending : List.of("-shm", "-wal", "")) {
            Path part = Path.of(path() + ending);
            if (Files.exists(part)) {
                Files.move(part, Path.of(aside + ending));
            }
        }
    }

    private Path note() {
        return folder.resolve(name + ".repair");
    }
}
