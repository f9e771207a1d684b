package dev.kcp.runtime.store.sqlite;

import dev.kcp.api.file.PrivateFiles;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.runtime.base.Deadline;
import dev.kcp.runtime.base.FileStamp;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Recovers a damaged database: sets it aside, and copies its readable rows, or else a snapshot's, into a new file. */
public final class Recovery {
    /** A salvage that failed, as on a full disk, is not tried again at every call. */
    private static final Duration RETRY_INTERVAL = Duration.ofMinutes(1);

    private final DatabaseFile file;
    private final @Nullable BiConsumer<String, SqlSession.Columns> check;
    private final Consumer<String> faults;
    private Deadline nextTry = new Deadline(0);
    private String failure = "";

    /** Takes the check for {@link Salvage#run}; null for a database that is rebuilt from the others. */
    public Recovery(
            DatabaseFile file, @Nullable BiConsumer<String, SqlSession.Columns> check, Consumer<String> faults) {
        this.file = file;
        this.check = check;
        this.faults = faults;
    }

    void setAside() {
        try {
            Path aside = file.setAside(check != null);
            if (check == null) {
                report(aside, "it is being rebuilt");
            }
        } catch (IOException e) {
            throw new StorageException(file.path() + " is damaged and cannot be set aside: " + Text.cause(e), e);
        }
    }

    /** Call it before the database is opened. */
    void salvageIfDue() {
        if (nextTry.hasPassed()) {
            try {
                if (check != null) {
                    setAsideIfLost();
                    Optional<Path> aside = file.awaitingSalvage();
                    if (aside.isPresent()) {
                        report(
                                aside.get(),
                                salvage(aside.get(), check)
                                        .map(Recovery::describe)
                                        .orElse("none of it could be read"));
                        new SchemaCopy(file).delete();
                    }
                }
                return;
            } catch (IOException | StorageException e) {
                nextTry = Deadline.in(RETRY_INTERVAL);
                failure = Text.cause(e);
            }
        }
        throw new StorageException(file.path() + " was damaged, and cannot be salvaged yet: " + failure, null);
    }

    /** SQLite would take a file that is gone or empty for a new database. */
    private void setAsideIfLost() throws IOException {
        if (FileStamp.of(file.path()).size() <= 0
                && file.awaitingSalvage().isEmpty()
                && !Snapshots.of(file).isEmpty()) {
            PrivateFiles.touch(file.path());
            file.setAside(true);
        }
    }

    /** Tries three sources in turn: the damaged file, a copy of it with a rebuilt schema page, and the snapshots alone. */
    private Optional<Salvage.Report> salvage(Path damaged, BiConsumer<String, SqlSession.Columns> rowCheck)
            throws IOException {
        List<Path> snapshots = Snapshots.of(file);
        Optional<Salvage.Report> report = Salvage.run(damaged, false, snapshots, file.path(), rowCheck);
        Path scratch = file.folder().resolve(file.name() + ".grafting");
        try {
            PrivateFiles.delete(scratch);
            Path grafted = scratch.resolve("copy.db");
            if (report.isEmpty() && new SchemaCopy(file).graft(damaged, grafted)) {
                report = Salvage.run(grafted, false, snapshots, file.path(), rowCheck);
            }
        } finally {
            PrivateFiles.delete(scratch);
        }
        for (int n = 0; report.isEmpty() && n < snapshots.size(); n++) {
            report = Salvage.run(
                    snapshots.get(n), true, snapshots.subList(n + 1, snapshots.size()), file.path(), rowCheck);
        }
        return report;
    }

    private void report(Path aside, String outcome) {
        faults.accept(file.path() + " was damaged and is set aside as " + aside.getFileName() + "; " + outcome);
    }

    private static String describe(Salvage.Report report) {
        return "saved " + Text.count(report.rows(), "row")
                + (report.fromSnapshots() == 0
                        ? ""
                        : ", " + Text.number(report.fromSnapshots()) + " of them from a snapshot")
                + (report.fromSnapshots() == report.rows()
                        ? ", and lost what came after that"
                        : report.incomplete().isEmpty()
                                ? ", and lost none"
                                : ", and may have lost some of " + String.join(", ", report.incomplete()));
    }

    /** Throws {@link StorageException} if a row of a table cannot be decoded. */
    void checkRow(String table, SqlSession.Columns row) {
        if (check != null) {
            check.accept(table, row);
        }
    }
}
