package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.project.Project;
import dev.kcp.api.text.Text;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What a new session is told of the last one in its project. */
public record SessionBrief(Sessions sessions) {
    private static final int MAX_CHARS = 600;
    private static final int MAX_TRIED = 50;

    /** Empty if the project has no earlier session, and after a resume or a compaction, when the model knows more than this. */
    public Optional<String> at(SessionStart start) {
        if (!start.source().equals("startup") && !start.source().equals("clear")) {
            return Optional.empty();
        }
        Project project = sessions.context().projects().of(start.session().folder());
        return sessions.latest(project, Instant.EPOCH, MAX_TRIED).stream()
                .filter(last -> !last.sessionId().equals(start.session().id())
                        && !last.firstMessage().isEmpty()
                        && sessions.isOf(project, last.projectDir()))
                .findFirst()
                .map(this::describe);
    }

    private String describe(Summary last) {
        List<String> changed = sessions.files(last).stream()
                .filter(Sessions.FileUse::changed)
                .map(touch -> touch.path().substring(touch.path().lastIndexOf('/') + 1))
                .toList();
        String head = "[kcp] This project's last session, " + last.id() + ", ended on " + Formats.day(last.endedAt())
                + (last.gitBranch().isEmpty() ? "" : " on branch " + Text.oneLine(last.gitBranch(), 40))
                + ". From its record:"
                + quote("First prompt", last.firstMessage(), 100)
                + (last.lastPrompt().equals(last.firstMessage()) ? "" : quote("Last prompt", last.lastPrompt(), 100));
        String tail = changed.isEmpty() ? "" : "\nChanged: " + Text.oneLine(Formats.firstFew(changed, 3), 70);
        return head
                + quote("Last answer", last.lastAnswer(), Math.max(20, MAX_CHARS - head.length() - tail.length() - 20))
                + tail;
    }

    /** Stored text stands in quotes that it cannot close, so that it never reads as kcp's own words. */
    private static String quote(String label, String text, int chars) {
        return text.isEmpty()
                ? ""
                : "\n" + label + ": \"" + Text.oneLine(text, chars).replace('"', '\'') + '"';
    }
}
