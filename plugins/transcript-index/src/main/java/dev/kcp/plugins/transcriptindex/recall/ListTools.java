package dev.kcp.plugins.transcriptindex.recall;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.toMap;

import dev.kcp.api.PluginContext;
import dev.kcp.api.project.Project;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Paging;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.View;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The lists of sessions: by time, by project, by parent and by file. */
public record ListTools(PluginContext context, Sessions sessions) {
    /** Agents make their worktrees below a hidden folder of the project, and delete them afterwards. */
    private static final String AGENT_WORKTREE = "^\\.[^/]+/worktrees/[^/]+/";

    record Latest(
            @Arg(value = "Only this project, by folder or name", shortName = "-p", obvious = true) @Nullable
            String project,

            @Arg("Only since then, such as 7d or 2026-03-01") @Nullable
            Instant since,

            @Arg(
                    value = "The most sessions",
                    shortName = "-n",
                    defaultValue = "20",
                    min = 1,
                    max = 100_000,
                    obvious = true)
            int limit,

            @Arg(value = "How many to skip, for the next page", defaultValue = "0", max = 1_000_000, obvious = true)
            int offset) {}

    record Agents(
            @Arg(value = "Only those of this session", shortName = "-s") @Nullable
            String session,

            @Arg(value = "The most subagents", shortName = "-n", defaultValue = "20", min = 1, max = 100_000)
            int limit,

            @Arg(value = "How many to skip, for the next page", defaultValue = "0", max = 1_000_000, obvious = true)
            int offset) {}

    record Tree(
            @Arg(value = "Any id of the session", obvious = true)
            String sessionId,

            @Arg(value = "How many to skip, for the next page", defaultValue = "0", max = 1_000_000, obvious = true)
            int offset) {}

    record Context(
            @Arg(value = "The project folder; by default the current one", obvious = true) @Nullable
            String project,

            @Arg(value = "The most sessions", defaultValue = "5", max = 30, obvious = true)
            int sessionLimit,

            @Arg(value = "The most commands", defaultValue = "20", max = 100, obvious = true)
            int eventLimit) {}

    record History(
            @Arg(value = "A path from here, or the end of one", positional = true)
            String file,

            @Arg(
                    value = "The most sessions",
                    shortName = "-n",
                    defaultValue = "20",
                    min = 1,
                    max = 100_000,
                    obvious = true)
            int limit,

            @Arg(value = "How many to skip, for the next page", defaultValue = "0", max = 1_000_000, obvious = true)
            int offset) {}

    /** A session that touched a file, as {@code --json} prints it. */
    record Touched(
            String id,
            String sessionId,
            String source,
            Instant endedAt,
            String path,
            boolean changed,
            String gitBranch,
            String title,
            String firstMessage) {}

    public List<Tool<?>> tools() {
        return List.of(
                Tool.of("Lists past sessions, the last active first.", Latest.class, this::latest)
                        .cli("list")
                        .mcp("kcp_memory_list")
                        .readOnly(),
                Tool.of("Lists subagents of past sessions.", Agents.class, this::agents)
                        .cli("agents list"),
                Tool.of("Lists the subagents of a past session.", Tree.class, this::tree)
                        .mcp("kcp_memory_session_tree")
                        .readOnly(),
                Tool.of("Lists a project's latest sessions and shell commands.", Context.class, this::projectContext)
                        .mcp("kcp_memory_project_context")
                        .readOnly(),
                Tool.of(
                                "Lists the sessions that read or changed a file, the last active first.",
                                History.class,
                                this::history)
                        .cli("history"));
    }

    private Reply latest(Latest given, Caller caller) {
        SourceLabels labels = SourceLabels.of(sessions);
        var page = new Paging(given.offset(), given.limit());
        return page.reply(
                sessions.latest(
                        ProjectFilter.of(context, given.project(), caller),
                        requireNonNullElse(given.since(), Instant.EPOCH),
                        page.fetchSize()),
                one -> one.line(labels),
                given.project() == null && given.since() == null ? Totals.NO_SESSIONS : "No session matches.",
                all -> Summary.table(all, labels, _ -> ""));
    }

    private Reply agents(Agents given, Caller caller) {
        SourceLabels labels = SourceLabels.of(sessions);
        var page = new Paging(given.offset(), given.limit());
        return page.reply(
                sessions.agents(
                        given.session() == null
                                ? null
                                : sessions.find(given.session()).sessionId(),
                        page.fetchSize()),
                agent -> agent.line(labels)
                        + parentId(agent).map(id -> "  (in " + id + ")").orElse(""),
                "No subagents.",
                all -> Summary.table(all, labels, agent -> parentId(agent).orElse("")));
    }

    private Optional<String> parentId(Summary agent) {
        return sessions.session(agent.sessionId()).map(Summary::id);
    }

    private Reply tree(Tree given, Caller caller) {
        SourceLabels labels = SourceLabels.of(sessions);
        Summary found = sessions.find(given.sessionId());
        Summary top = sessions.session(found.sessionId()).orElse(found);
        var page = new Paging(given.offset(), 100);
        return Reply.of((top.parts() == 0 ? top.id() + "  (only its subagents are stored)" : top.line(labels)) + "\n"
                + page.reply(
                                sessions.agents(top.sessionId(), page.fetchSize()),
                                one -> one.line(labels),
                                "No subagents.")
                        .text()
                        .indent(2)
                        .stripTrailing());
    }

    private Reply projectContext(Context given, Caller caller) {
        SourceLabels labels = SourceLabels.of(sessions);
        Project project = requireNonNullElseGet(
                ProjectFilter.of(context, given.project(), caller),
                () -> context.projects().of(caller.folder()));
        Query query = Query.of("")
                .in(Set.of(Commands.EVENTS))
                .project(project)
                .order(Query.Order.NEWEST)
                .limit(given.eventLimit());
        List<Hit> events = new Commands(sessions).find(query, context.search().find(query), context.visibility(caller));
        List<Summary> latest = sessions.latest(project, Instant.EPOCH, given.sessionLimit());
        var text = new StringJoiner("\n")
                .add("Project " + project.root())
                .add(latest.isEmpty() ? "No sessions." : "Sessions:");
        latest.forEach(session -> text.add("  " + session.line(labels)));
        text.add(events.isEmpty() ? "No commands." : "Commands:");
        events.forEach(event -> text.add("  "
                + Formats.columns(
                        Times.minute(event.time()),
                        event.fields().containsKey("exit_code")
                                ? "exit " + event.fields().get("exit_code")
                                : event.fields().getOrDefault("status", ""),
                        Text.oneLine(event.title(), 120))));
        return Reply.of(text.toString());
    }

    /** The file in any checkout of its project; failing that, every file whose path ends so. */
    private Reply history(History given, Caller caller) {
        if (given.file().isBlank() || given.file().indexOf('\0') >= 0) {
            throw new BadInputException("give a file, as in: kcp history src/Main.java");
        }
        Path file = caller.folder().resolve(given.file()).normalize();
        List<Sessions.FileUse> named = sessions.touches(String.valueOf(file.getFileName()));
        Project project = context.projects().of(file.resolveSibling(".").normalize());
        String inside = inProject(file.toString(), project);
        List<Sessions.FileUse> exact = named.stream()
                .filter(touch -> project.contains(touch.path())
                        && inProject(touch.path(), project).equals(inside))
                .toList();
        Facet ending = Facet.file(Path.of(given.file()).normalize().toString());
        List<Sessions.FileUse> touches = exact.isEmpty()
                ? named.stream()
                        .filter(touch -> ending.isMetBy(Facet.file(touch.path())))
                        .toList()
                : exact;
        List<Touched> found = touches.stream()
                .collect(toMap(
                        touch -> List.of(touch.sessionId(), touch.path()),
                        touch -> touch,
                        (a, b) -> a.changed() ? a : b))
                .values()
                .stream()
                .flatMap(touch -> sessions
                        .session(touch.sessionId())
                        .filter(session -> session.parts() > 0)
                        .or(() -> sessions.agents(touch.sessionId(), 1).stream().findFirst())
                        .map(session -> new Touched(
                                session.id(),
                                session.sessionId(),
                                session.source(),
                                session.endedAt(),
                                touch.path(),
                                touch.changed(),
                                session.gitBranch(),
                                session.title(),
                                session.firstMessage()))
                        .stream())
                .sorted(Comparator.comparing(Touched::endedAt).reversed())
                .toList();
        SourceLabels labels = SourceLabels.of(sessions);
        return new Paging(given.offset(), given.limit())
                .reply(
                        found,
                        touch -> Formats.columns(
                                touch.id(),
                                Times.minute(touch.endedAt()),
                                touch.changed() ? "changed" : "read   ",
                                labels.of(touch.source()),
                                exact.isEmpty() ? Text.oneLine(touch.path(), 200) : "",
                                Text.oneLine(touch.gitBranch(), 40),
                                Text.oneLine(touch.title(), 100)),
                        "No session touched " + Text.oneLine(given.file(), 200) + ".",
                        page -> table(page, labels, exact.isEmpty()));
    }

    private static View table(List<Touched> touches, SourceLabels labels, boolean withPath) {
        return new View.Table(
                List.of(
                        new View.Column("ID", View.Kind.ID),
                        new View.Column("LAST ACTIVE", View.Kind.DETAIL),
                        new View.Column("USE", View.Kind.DETAIL),
                        new View.Column("AGENT", View.Kind.DETAIL),
                        new View.Column("FOLDER", View.Kind.PATH),
                        new View.Column("BRANCH", View.Kind.TEXT, true),
                        new View.Column("TITLE", View.Kind.TEXT)),
                touches.stream()
                        .map(touch -> List.of(
                                touch.id(),
                                Times.minute(touch.endedAt()),
                                touch.changed() ? "changed" : "read",
                                labels.name(touch.source()),
                                withPath ? touch.path().replaceFirst("/[^/]*$", "") : "",
                                touch.gitBranch(),
                                touch.title()))
                        .toList());
    }

    /** A path from the top of whichever checkout it is in. */
    public static String inProject(String path, Project project) {
        return project.checkouts().stream()
                .map(top -> Formats.relative(path, top.toString()).replaceFirst(AGENT_WORKTREE, ""))
                .min(Comparator.comparingInt(String::length))
                .orElse(path);
    }
}
