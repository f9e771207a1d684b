package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.plugins.transcriptindex.notes.Note;
import dev.kcp.plugins.transcriptindex.notes.Notes;
import java.util.List;
import java.util.Optional;

/** What a new context is told of its project: the notes that were kept, and where the last session was left. */
public record SessionBrief(Sessions sessions, Notes notes) {
    private static final int MAX_CHARS = 600;

    /** What the notes leave to the last session, if it has that much to say. */
    private static final int SESSION_CHARS = 260;

    /** Empty for a resumed or forked session, which still has its brief, and for a subagent. A summary may have lost the notes. */
    public Optional<String> at(SessionStart start) {
        boolean isNew = start.source().equals("startup") || start.source().equals("clear");
        if (start.session().agentId() != null || !(isNew || start.source().equals("compact"))) {
            return Optional.empty();
        }
        Optional<LastSession> last = isNew ? lastSession(start) : Optional.empty();
        int reserved = last.map(session -> session.describe(SESSION_CHARS).length() + 1)
                .orElse(0);
        String kept = describe(notes.of(start.session().folder()), MAX_CHARS - reserved);
        String left = last.map(session -> session.describe(MAX_CHARS - kept.length() - 1))
                .orElse("");
        return Optional.of((kept + "\n" + left).strip()).filter(brief -> !brief.isEmpty());
    }

    /** Empty if the {@code Read} rules cannot be understood, which is no reason to hold back the notes. */
    private Optional<LastSession> lastSession(SessionStart start) {
        try {
            return LastSession.before(start.session(), sessions);
        } catch (BadInputException _) {
            return Optional.empty();
        }
    }

    /** Whole notes, since half of one may say the opposite. Only the first is cut if it must be. */
    private static String describe(List<Note> all, int maxChars) {
        if (all.isEmpty()) {
            return "";
        }
        var text = new StringBuilder("[kcp] Notes kept for this project, quoted:");
        int shown = 0;
        for (Note note : all) {
            int room =
                    maxChars - text.length() - 1 - more(all.size() - shown - 1).length();
            if (shown > 0 && note.line().length() > room) {
                break;
            }
            text.append('\n').append(note.line(room));
            shown++;
        }
        return text + more(all.size() - shown);
    }

    private static String more(int count) {
        return count == 0 ? "" : "\n" + count + " more; kcp_remember lists all.";
    }
}
