package dev.kcp.plugins.outputfilter;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.project.Project;
import dev.kcp.api.store.Database.Verbatim;
import dev.kcp.api.store.StorageException;
import dev.kcp.api.text.Text;
import dev.kcp.api.tool.Arg;
import dev.kcp.api.tool.BadInputException;
import dev.kcp.api.tool.Caller;
import dev.kcp.api.tool.Reply;
import dev.kcp.api.tool.Tool;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** The commands whose output the user wants whole in a project, and the tool that says so. */
final class KeptCommands {
    record Arguments(
            @Arg(value = "A command line (default: the last one of the calling session)", positional = true) @Nullable
            String command,

            @Arg("Let it be cut again") boolean undo) {}

    record Kept(String command, boolean kept) {}

    private record Last(String command, Path folder) {}

    private static final int MAX_SESSIONS = 200;

    private final PluginContext context;
    private final TuningDatabase database;
    private final SequencedMap<String, Last> lastCommands = new LinkedHashMap<>();

    KeptCommands(PluginContext context, TuningDatabase database) {
        this.context = context;
        this.database = database;
    }

    /** Takes each call that has ended. The user does not see those of a subagent. */
    synchronized void note(Session session, ToolCall call) {
        if (call.kind() == ToolCall.Kind.SHELL
                && session.agentId() == null
                && !session.id().isEmpty()) {
            lastCommands.putLast(session.id(), new Last(call.subject(), session.folder()));
            if (lastCommands.size() > MAX_SESSIONS) {
                lastCommands.pollFirstEntry();
            }
        }
    }

    /** A damaged archive says no, so that the filter goes on working. */
    boolean has(Session session, ToolCall call) {
        try {
            return call.kind() == ToolCall.Kind.SHELL
                    && !database.get()
                            .query(
                                    "SELECT 1 AS n FROM output_filter_kept WHERE command_digest = ?",
                                    row -> row.number("n"),
                                    CommandKey.digest(
                                            call.subject(), context.projects().of(session.folder())))
                            .isEmpty();
        } catch (StorageException _) {
            return false;
        }
    }

    Tool<Arguments> tool() {
        return Tool.of("Never cuts a command's output again in this project.", Arguments.class, this::keep)
                .cli("keep");
    }

    private Reply keep(Arguments given, Caller caller) {
        String named = given.command();
        Last last = named == null ? lastOf(caller.session()) : new Last(named, caller.folder());
        String name = Text.oneLine(String.join("; ", CommandKey.names(last.command())), 200);
        if (name.isEmpty()) {
            throw new BadInputException("that names no command; try: kcp keep 'make test'");
        }
        Project project = context.projects().of(last.folder());
        Verbatim digest = CommandKey.digest(last.command(), project);
        if (given.undo()) {
            long undone = database.get()
                    .writeAndGet(transaction ->
                            transaction.update("DELETE FROM output_filter_kept WHERE command_digest = ?", digest));
            return new Reply(
                    undone > 0
                            ? "The output of '" + name + "' is cut again."
                            : "'" + name + "' was not kept in " + project.root() + ".",
                    new Kept(name, false));
        }
        database.get().write(transaction -> {
            if (context.storage()
                    .mayKeep("", project.root().toString(), context.clock().instant())) {
                transaction.update(
                        "INSERT OR IGNORE INTO output_filter_kept VALUES (?, ?)",
                        digest,
                        project.root().toString());
            }
        });
        return new Reply(
                "The output of '" + name + "' stays whole in " + project.root() + ".\nTo undo: kcp keep --undo "
                        + Text.shellWord(Text.oneLine(last.command(), 200)),
                new Kept(name, true));
    }

    private synchronized Last lastOf(Session session) {
        return Optional.ofNullable(lastCommands.get(session.id()))
                .orElseThrow(() -> new BadInputException(
                        "no command of this session is known; name one, as in: kcp keep 'make test'"));
    }
}
