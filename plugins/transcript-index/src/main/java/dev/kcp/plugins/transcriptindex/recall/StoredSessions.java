package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.PluginContext;
import dev.kcp.api.project.Project;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.plugins.transcriptindex.keep.Mark;
import dev.kcp.plugins.transcriptindex.keep.Texts;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The stored sessions, for other plugins. */
public record StoredSessions(PluginContext context, Sessions sessions) implements SessionCatalog {
    @Override
    public List<About> list(@Nullable Project project, Instant since) {
        return sessions.latest(project, since, Integer.MAX_VALUE).stream()
                .map(StoredSessions::about)
                .toList();
    }

    @Override
    public About find(String id) {
        Summary found = sessions.find(id);
        return about(sessions.session(found.sessionId()).orElse(found));
    }

    @Override
    public Dialogue read(About session) {
        Summary found = sessions.find(session.id());
        return new Dialogue(
                IntStream.rangeClosed(1, found.parts())
                        .mapToObj(n -> found.id() + ":" + n)
                        .flatMap(part -> context.index().get(part).stream())
                        .flatMap(part -> Mark.blocks(part.text()).stream())
                        .filter(block -> Mark.of(block) == Mark.PROMPT || Mark.of(block) == Mark.ANSWER)
                        .map(block -> new Turn(Mark.of(block) == Mark.PROMPT, Mark.textOf(block)))
                        .toList(),
                sessions.files(found).stream()
                        .filter(Sessions.Touch::changed)
                        .map(Sessions.Touch::path)
                        .toList());
    }

    private static About about(Summary session) {
        return new About(
                session.id(),
                session.sessionId(),
                session.source(),
                session.projectDir(),
                session.gitBranch(),
                session.model(),
                session.startedAt(),
                session.endedAt(),
                Texts.line(session.firstMessage(), 120));
    }
}
