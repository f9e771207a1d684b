package dev.kcp.plugins.transcriptindex.recall;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Facet;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Paging;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.View;
import dev.kcp.plugins.transcriptindex.store.PartWriter;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The searches that kcp-memory offered: in sessions, and in subagents. */
public record SearchTools(PluginContext context, Sessions sessions) {

    record InSessions(
            @Arg("A question or words; double quotes make a phrase")
            String query,

            @Arg(value = "Only this project, by folder or name", obvious = true) @Nullable
            String project,

            @Arg(value = "The most hits", defaultValue = "10", min = 1, max = 1_000, obvious = true)
            int limit,

            @Arg(value = "Hits to skip, for the next page", defaultValue = "0", max = 1_000, obvious = true)
            int offset) {}

    record InAgents(
            @Arg(value = "A question or words; double quotes make a phrase", positional = true)
            String query,

            @Arg(value = "Only the subagents of this session", shortName = "-s", obvious = true) @Nullable
            String parentSessionId,

            @Arg(value = "The most hits", shortName = "-n", defaultValue = "10", min = 1, max = 1_000, obvious = true)
            int limit,

            @Arg(value = "Hits to skip, for the next page", defaultValue = "0", max = 1_000, obvious = true)
            int offset) {}

    /** A hit, as {@code --json} prints it. */
    record Found(
            String id,
            @Nullable String exchange,
            @Nullable String later,
            @Nullable String role,
            @Nullable String sessionId,
            @Nullable String agentId,
            String source,
            String title,
            String snippet,
            double score,
            Instant time,
            String project) {
        static Found of(Hit hit) {
            return new Found(
                    hit.id(),
                    hit.fields().get(Hit.EXCHANGE),
                    hit.fields().get(Hit.LATER),
                    hit.fields().get(Hit.ROLE),
                    hit.fields().get(Document.SESSION_ID),
                    hit.fields().get(Document.AGENT_ID),
                    hit.fields().getOrDefault("source", ""),
                    hit.title(),
                    hit.snippet(),
                    hit.score(),
                    hit.time(),
                    hit.project());
        }

        View.Passage passage(SourceLabels labels) {
            return new View.Passage(
                    requireNonNullElse(exchange, id),
                    List.of(
                            Times.day(time),
                            labels.of(source),
                            Formats.projectName(project),
                            "rewound".equals(role) ? "[rewound]" : "",
                            later == null ? "" : "[see later: " + later + "]"),
                    title,
                    snippet);
        }

        String describe(SourceLabels labels) {
            return Formats.columns(
                            requireNonNullElse(exchange, id),
                            Times.day(time),
                            labels.of(source),
                            Text.oneLine(project, 120),
                            agentId == null ? "" : "(subagent)",
                            Text.oneLine(title, 100),
                            "rewound".equals(role) ? "[rewound]" : "",
                            later == null ? "" : "[see later: " + later + "]")
                    + "\n" + snippet.indent(2).stripTrailing();
        }
    }

    public List<Tool<?>> tools() {
        return List.of(
                Tool.of(
                                "Finds passages of past sessions. A hit's id works with kcp_show.",
                                InSessions.class,
                                (given, caller) -> find(
                                        Query.of(given.query())
                                                .project(ProjectFilter.of(context, given.project(), caller)),
                                        new Paging(given.offset(), given.limit())))
                        .mcp("kcp_memory_search")
                        .readOnly(),
                Tool.of(
                                "Finds passages in the work of past subagents.",
                                InAgents.class,
                                (given, _) -> find(
                                        Query.of(given.query()).inSubgroups().having(parent(given.parentSessionId())),
                                        new Paging(given.offset(), given.limit())))
                        .cli("agents search")
                        .mcp("kcp_memory_subagent_search")
                        .readOnly());
    }

    private Set<Facet> parent(@Nullable String id) {
        return id == null || id.isBlank()
                ? Set.of()
                : Set.of(new Facet(
                        PartWriter.PARENT,
                        sessions.session(sessions.find(id).sessionId())
                                .map(Summary::id)
                                .orElse(id)));
    }

    private Reply find(Query query, Paging page) {
        SourceLabels labels = SourceLabels.of(sessions);
        return page.reply(
                context.search().find(query.in(Set.of(PartWriter.COLLECTION)).limit(page.fetchSize())).stream()
                        .map(Found::of)
                        .toList(),
                found -> found.describe(labels),
                "No hits.",
                hits -> new View.Passages(
                        query.text(),
                        hits.stream().map(found -> found.passage(labels)).toList()));
    }
}
