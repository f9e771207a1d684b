package dev.kcp.plugins.eventlog;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.kcp.api.PluginContext;
import dev.kcp.api.search.Document;
import dev.kcp.api.search.Hit;
import dev.kcp.api.search.Query;
import dev.kcp.api.text.Times;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Paging;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import dev.kcp.api.tool.View;
import dev.kcp.api.transcript.SessionCatalog;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code kcp events search}, and the same for the model. */
record EventSearch(PluginContext context) {

    record Arguments(
            @Arg(value = "Words that the command or the start of its output holds", positional = true)
            String query,

            @Arg(
                    value = "The most calls to list",
                    shortName = "-n",
                    defaultValue = "20",
                    min = 1,
                    max = 1_000,
                    obvious = true)
            int limit,

            @Arg(value = "Calls to skip, for the next page", defaultValue = "0", max = 10_000, obvious = true)
            int offset) {}

    /** One call, as {@code --json} prints it. */
    record Event(
            String id,
            String ts,
            @Nullable String sessionId,
            String projectDir,
            @Nullable String tool,
            String command,
            @Nullable String manifestKey,
            @Nullable String status,
            @Nullable Integer exitCode,
            @Nullable String outputPreview,
            @Nullable String outputId) {
        static Event of(Hit hit) {
            Map<String, String> fields = hit.fields();
            String exitCode = fields.getOrDefault("exit_code", "");
            return new Event(
                    hit.id(),
                    hit.time().toString(),
                    fields.get(Document.SESSION_ID),
                    hit.project(),
                    fields.get("tool"),
                    hit.title(),
                    fields.get("manifest_key"),
                    fields.get("status"),
                    exitCode.matches("-?\\d{1,9}") ? Integer.valueOf(exitCode) : null,
                    fields.get("output_preview"),
                    fields.get("output_id"));
        }

        private List<String> details() {
            return List.of(
                    Times.minute(Instant.parse(ts)),
                    projectDir,
                    exitCode != null ? "exit " + exitCode : requireNonNullElse(status, ""),
                    outputId == null ? "" : "output: " + outputId);
        }

        View.Passage passage() {
            return new View.Passage(id, details(), "", command);
        }

        String describe() {
            String heading = Stream.concat(Stream.of(id), details().stream())
                    .filter(part -> !part.isEmpty())
                    .collect(joining("  "));
            return (heading + "\n" + command.indent(2))
                    .replaceAll("[\\p{Cntrl}&&[^\n]]", " ")
                    .stripTrailing();
        }
    }

    Tool<Arguments> tool() {
        return Tool.of(
                        "Finds shell commands that were run, newest first, with folder and exit code.",
                        Arguments.class,
                        this::find)
                .cli("events search")
                .mcp("kcp_memory_events_search")
                .readOnly();
    }

    private Reply find(Arguments arguments, Caller caller) {
        var paging = new Paging(arguments.offset(), arguments.limit());
        List<Event> events = hits(arguments.query(), paging.fetchSize(), caller).stream()
                .map(Event::of)
                .toList();
        return paging.reply(
                events,
                Event::describe,
                "No logged command has all of these words.",
                page -> new View.Passages(
                        arguments.query(), page.stream().map(Event::passage).toList()));
    }

    /** The commands in the log, and those that only the stored sessions have. */
    List<Hit> hits(String words, int limit, Caller caller) {
        Query query = Query.of(words)
                .in(Set.of(EventLogPlugin.COLLECTION))
                .order(Query.Order.NEWEST)
                .limit(limit);
        List<Hit> logged = context.search().find(query);
        return context.services(SessionCatalog.class).stream()
                .findFirst()
                .map(sessions -> sessions.commands(query, logged, context.visibility(caller)))
                .orElse(logged);
    }
}
