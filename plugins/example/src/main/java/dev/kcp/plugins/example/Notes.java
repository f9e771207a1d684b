package dev.kcp.plugins.example;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.job.Job;
import dev.kcp.api.store.Database;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Reply;
import java.time.Instant;
import java.util.List;

/** The plugin's private table, and the job that makes its rows searchable. */
record Notes(PluginContext context, Database database) {
    static final String JOB = "index-notes";

    /** The field {@code notes} of {@code kcp stats --json}. */
    record Count(long total) {}

    static Notes open(PluginContext context) {
        // A note is found by this id when its session is forgotten, so no forgotten word may change it.
        context.storage().markNotUserText("example_notes", "session_id");
        return new Notes(context, context.storage().database("notes", Notes.class, "tables-1.sql"));
    }

    Note add(Session session, String text) {
        String folder = session.folder().toString();
        Instant now = context.clock().instant();
        Note added = database.writeAndGet(transaction -> {
            if (!context.storage().mayKeep(session.id(), folder, now)) {
                throw new BadInputException(
                        "nothing is kept here: the session is forgotten, or its project is excluded");
            }
            return transaction
                    .query(
                            "INSERT INTO example_notes (session_id, project, time, text) VALUES (?, ?, ?, ?) RETURNING *",
                            Notes::note,
                            new Database.Verbatim(session.id()),
                            folder,
                            now.toEpochMilli(),
                            text)
                    .getFirst();
        });
        context.wake(JOB);
        return added;
    }

    /** The documents and the marks are one transaction, so the daemon may end at any moment. */
    void index(Job.Progress progress) {
        database.write(transaction -> {
            List<Note> fresh = transaction.query(
                    "UPDATE example_notes SET indexed = 1 WHERE NOT indexed RETURNING *", Notes::note);
            context.index().put(fresh.stream().map(Note::document).toList());
        });
    }

    /** The newest first. */
    List<Note> containing(String letters, int most) {
        return database.query(
                "SELECT * FROM example_notes WHERE instr(lower(text), lower(?)) ORDER BY id DESC LIMIT ?",
                Notes::note,
                letters,
                most);
    }

    Reply report() {
        long total = database.query("SELECT count(*) AS total FROM example_notes", row -> row.number("total"))
                .getFirst();
        return new Reply("Notes: " + total, new Count(total));
    }

    private static Note note(Database.Row row) {
        return new Note(
                row.number("id"),
                row.text("session_id"),
                row.text("project"),
                Instant.ofEpochMilli(row.number("time")),
                row.text("text"));
    }
}
