package dev.kcp.plugins.obsidianexport;

import dev.kcp.api.transcript.SessionCatalog;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lays out a session as a note. */
final class SessionNote {
    private static final int MAX_CHARS = 2_000_000;

    private SessionNote() {}

    static String id(String sessionId) {
        return Vault.SESSION_ID_PREFIX + sessionId.replaceAll("[^\\w.-]", "_");
    }

    static String name(SessionCatalog.About session) {
        return (NoteBuilder.day(session.started()) + " " + FileNames.safe(session.title())).strip();
    }

    static NoteText draft(
            SessionCatalog.About session,
            SessionCatalog.Dialogue dialogue,
            String project,
            String indexLink,
            List<String> tags) {
        var draft = new NoteBuilder(id(session.sessionId()), project);
        draft.text("title", session.title());
        draft.property("project", indexLink);
        draft.text("session_id", session.sessionId());
        draft.text("agent", session.agent());
        draft.text("model", session.model());
        draft.text("branch", session.branch());
        draft.time("started", session.started());
        draft.time("ended", session.ended());
        draft.tags(Stream.concat(Stream.of("kcp/session", NoteBuilder.projectTag(project)), tags.stream())
                .toList());

        var sources = new ArrayList<>(List.of(
                "- Project: " + indexLink + " " + Markdown.code(session.folder()),
                "- With tool calls and subagents: " + Markdown.code("kcp session " + session.id())));
        dialogue.changedFiles()
                .forEach(file -> sources.add("- Changed: "
                        + Markdown.code(
                                file.startsWith(session.folder() + "/")
                                        ? file.substring(session.folder().length() + 1)
                                        : file)));
        draft.paragraph("## Sources");
        draft.paragraph(sources.stream().map(String::strip).toList());
        addTurns(draft, dialogue.turns());
        return draft.page();
    }

    private static void addTurns(NoteBuilder draft, List<SessionCatalog.Turn> turns) {
        String speaker = "";
        int chars = 0;
        for (SessionCatalog.Turn turn : turns) {
            chars += turn.text().length();
            if (chars > MAX_CHARS) {
                draft.paragraph("The rest is too long for a note; the command under Sources shows it.");
                return;
            }
            String next = turn.byUser() ? "## User" : "## Assistant";
            if (!next.equals(speaker) || turn.byUser()) {
                draft.paragraph(next);
            }
            speaker = next;
            draft.paragraph(Markdown.prose(turn.text()));
        }
    }
}
