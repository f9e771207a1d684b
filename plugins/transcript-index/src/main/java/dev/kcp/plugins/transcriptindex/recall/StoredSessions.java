package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.PluginContext;
import dev.kcp.api.project.Project;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.search.Visibility;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.SessionCatalog;
import dev.kcp.plugins.transcriptindex.store.BlockType;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The stored sessions, for other plugins.
 *
 * @param isBehind whether the latest sessions have yet to be read
 */
public record StoredSessions(PluginContext context, Sessions sessions, BooleanSupplier isBehind)
        implements SessionCatalog {
    @Override
    public List<About> list(@Nullable Project project, Instant since) {
        return sessions.latest(project, since, Integer.MAX_VALUE).stream()
                .map(StoredSessions::about)
                .toList();
    }

    @Override
    public Page page(@Nullable Project project, Instant since, String inTitle, long offset, int limit) {
        var list = new SessionList(sessions.database(), sessions.folders(project), since, inTitle);
        return new Page(
                list.count(),
                list.page(offset, limit).stream().map(StoredSessions::about).toList());
    }

    @Override
    public List<String> folders(int limit) {
        return SessionList.folders(sessions.database(), limit);
    }

    @Override
    public Optional<String> resumeLine(About conversation) {
        return new SessionView(context, sessions).resume(sessions.find(conversation.id()));
    }

    @Override
    public About find(String id) {
        Summary found = sessions.find(id);
        return about(sessions.session(found.sessionId()).orElse(found));
    }

    @Override
    public List<Set<String>> toolsCalled(String agent, int limit) {
        return isBehind.getAsBoolean() ? List.of() : sessions.toolsOfLatest(agent, limit);
    }

    @Override
    public List<Hit> commands(Query query, List<Hit> logged, Visibility visibility) {
        return new Commands(sessions).find(query, logged, visibility);
    }

    @Override
    public Dialogue read(About session) {
        Summary found = sessions.find(session.id());
        return new Dialogue(
                IntStream.rangeClosed(1, found.parts())
                        .mapToObj(number -> part(session, number))
                        .flatMap(List::stream)
                        .filter(block -> block.kind() == Kind.PROMPT || block.kind() == Kind.ANSWER)
                        .map(block -> new Turn(block.kind() == Kind.PROMPT, block.text()))
                        .toList(),
                sessions.files(found).stream()
                        .filter(Sessions.FileUse::changed)
                        .map(Sessions.FileUse::path)
                        .toList());
    }

    @Override
    public Outline outline(String id) {
        Summary found = sessions.find(id);
        boolean isSession = found.agentId() == null;
        return new Outline(
                about(found),
                isSession
                        ? null
                        : sessions.session(found.sessionId())
                                .map(StoredSessions::about)
                                .orElse(null),
                isSession
                        ? sessions.agents(found.sessionId(), Integer.MAX_VALUE).stream()
                                .map(StoredSessions::about)
                                .toList()
                        : List.of(),
                found.parts(),
                sessions.usages(found).stream()
                        .map(usage -> new ContextSize(usage.part(), usage.sent(), usage.time()))
                        .toList(),
                Objects.requireNonNullElse(found.agentId(), ""));
    }

    @Override
    public List<Entry> entries(About conversation) {
        return EntryReader.read(sessions, sessions.find(conversation.id()));
    }

    @Override
    public List<Block> part(About conversation, int number) {
        return context.index().get(conversation.id() + ":" + number).stream()
                .flatMap(part -> BlockType.blocks(part.text()).stream())
                .map(block -> new Block(Kind.valueOf(BlockType.of(block).name()), BlockType.textOf(block)))
                .toList();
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
                session.title(),
                session.turnCount(),
                session.toolCallCount());
    }
}
