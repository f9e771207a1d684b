package dev.kcp.plugins.example;

import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.hook.Stage;
import org.jspecify.annotations.Nullable;

/** A stage that adds context: after a compaction, the session that wrote the newest note is told it again. */
final class Reminder {
    private volatile @Nullable Note newest;

    void keep(Note note) {
        newest = note;
    }

    /** {@code kcp forget} clears a plugin's tables by itself, but cannot reach what is held in memory. */
    void clear() {
        newest = null;
    }

    Stage<SessionStart> stage() {
        return new Stage<>("newest-note", SessionStart.class, 700, this::remind);
    }

    private Outcome remind(SessionStart start) {
        Note note = newest;
        return note != null && start.source().equals("compact") && note.sessionId().equals(start.session().id())
                ? Outcome.addContext("The newest note of this session reads: " + note.text())
                : Outcome.none();
    }
}
