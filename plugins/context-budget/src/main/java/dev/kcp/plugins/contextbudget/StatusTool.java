package dev.kcp.plugins.contextbudget;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.project.Project;
import dev.kcp.api.service.ReplyListener;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code kcp context-status}. */
record StatusTool(PluginContext context, Ledgers ledgers, LedgerTables tables) {
    private static final int ROWS = 10;

    record Arguments(
            @Arg(
                    value = "A session's id or its start (default: the calling session, or the project's last)",
                    unlisted = true)
            @Nullable
            String session,

            @Arg(value = "A subagent of it, by its id or the start of that", unlisted = true) @Nullable
            String agent) {}

    Tool<Arguments> tool() {
        return Tool.of("How full the context is, and what fills it.", Arguments.class, this::run)
                .mcp("kcp_context_status")
                .alias("bpx_context_status")
                .cli("context-status")
                .readOnly();
    }

    private Reply run(Arguments given, Caller caller) {
        return choose(given, caller)
                .map(state -> Status.of(state, context.config(), ledgers.now()))
                .map(status -> new Reply(describe(status), status))
                .orElseGet(() -> new Reply(
                        "Nothing is recorded here yet. A session's ledger begins with its first prompt or tool call.",
                        Map.of()));
    }

    private Optional<Ledger.State> choose(Arguments given, Caller caller) {
        Session own = ReplyListener.sessionOf(caller);
        if (given.session() != null || given.agent() != null || own.id().isEmpty()) {
            return find(given, caller).flatMap(ledgers::read);
        }
        if (own.equals(caller.session())) {
            return ledgers.read(Ledger.Key.of(own));
        }
        // The client names no session. If it has hooks, theirs is the project's last.
        return ledgers.read(Ledger.Key.of(own), ledger -> !ledger.isHooked())
                .or(() -> find(given, caller).flatMap(key -> ledgers.read(key, Ledger::isHooked)));
    }

    private Optional<Ledger.Key> find(Arguments given, Caller caller) {
        ledgers.save();
        String session = requireNonNullElse(given.session(), caller.session().id())
                .strip()
                .toLowerCase(Locale.ROOT);
        String agent = requireNonNullElse(given.agent(), "").strip().toLowerCase(Locale.ROOT);
        Project project = context.projects().of(caller.folder());
        List<Ledger.Key> found = tables.list().stream()
                .filter(listed -> !session.isEmpty() || project.contains(listed.project()))
                .map(LedgerTables.Listed::key)
                .filter(key -> begins(key.sessionId(), session)
                        && (agent.isEmpty() ? key.agentId().isEmpty() : begins(key.agentId(), agent)))
                .toList();
        if (given.session() != null || given.agent() != null) {
            String name = agent.isEmpty()
                    ? "session '" + Text.oneLine(session, 60) + "'"
                    : "subagent '" + Text.oneLine(agent, 60) + "'";
            if (found.isEmpty()) {
                throw new BadInputException("there is no ledger of a " + name
                        + "; 'kcp list' shows the sessions, and 'kcp agents list' their subagents");
            }
            if (found.size() > 1) {
                throw new BadInputException(found.size() + " ledgers fit the " + name + "; give more of its id");
            }
        }
        return found.stream().findFirst();
    }

    private static boolean begins(String id, String start) {
        return id.toLowerCase(Locale.ROOT).startsWith(start);
    }

    private static String describe(Status status) {
        var lines = new ArrayList<String>();
        lines.add(
                "Session " + status.sessionId() + (status.agentId().isEmpty() ? "" : ", subagent " + status.agentId()));
        lines.add(Alert.totals(status));
        if (!status.windowFromClient()) {
            lines.add("The client has not given its window's size, so this is context.budget_tokens.");
        }
        if (!status.sources().isEmpty()) {
            lines.add(" tokens  uses  idle min  relevance         source");
            status.largest().stream().limit(ROWS).map(StatusTool::row).forEach(lines::add);
            lines.add("Of %s, those worth keeping hold %s, and those that could be dropped %s."
                    .formatted(
                            Text.count(status.sources().size(), "source"),
                            Alert.tokens(status.toKeep()),
                            Alert.tokens(status.toDrop())));
        }
        return String.join("\n", lines);
    }

    private static String row(Status.Rated source) {
        return String.format(
                Locale.ROOT,
                "%,7d  %4d  %8d  %9.2f  %-5s  %s",
                source.tokens(),
                source.uses(),
                source.idleMinutes(),
                source.relevance(),
                source.keep() ? "keep" : source.stale() ? "stale" : "drop",
                source.name());
    }
}
