package dev.kcp.plugins.eventlog;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.text.Text;
import dev.kcp.manifests.ManifestLibrary;
import dev.kcp.manifests.Match;
import dev.kcp.manifests.ShellLine;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Queues what the hooks saw, and appends it to the log in the format of kcp-commands. */
final class EventWriter {
    /** The line for a call. The last field is kcp's own. */
    record CallLine(
            String ts,
            String sessionId,
            String projectDir,
            String tool,
            String command,
            @Nullable String manifestKey,
            @Nullable String manifestVersion,
            String toolUseId) {}

    /** The line for an outcome. The fields after {@code exitCodeHint} are kcp's own. */
    record OutputLine(
            String type,
            String ts,
            String sessionId,
            String tool,
            String command,
            String outputPreview,
            @Nullable Integer exitCodeHint,
            String toolUseId,
            String status,
            @Nullable Integer exitCode,
            long durationMs,
            @Nullable String outputId) {}

    private record Seen(
            Instant time,
            Session session,
            String toolUseId,
            String command,
            @Nullable ToolResult result) {}

    /** The format has this name for the shell, whichever agent ran it. */
    private static final String TOOL = "Bash";

    private static final int COMMAND_CHARS = 500;
    private static final int PREVIEW_CHARS = 200;

    /** Text is queued with this much to spare, so that a secret across the cut is still recognised. */
    private static final int QUEUED_CHARS = 4_000;

    private static final int MAX_QUEUED = 20_000;
    private static final int MAX_OPEN_CALLS = 10_000;

    private final PluginContext context;
    private final ManifestLibrary manifests;
    private final BlockingQueue<Seen> queue = new LinkedBlockingQueue<>(MAX_QUEUED);

    /** Calls whose line is written and whose outcome is not. */
    private final SequencedSet<String> openCalls = new LinkedHashSet<>();

    /** Lines that a failed write left for the next one. */
    private final List<Record> unwritten = new ArrayList<>();

    EventWriter(PluginContext context) {
        this.context = context;
        this.manifests = new ManifestLibrary(context.home().resolve(ManifestLibrary.USER_FOLDER));
    }

    /** Notes a call that begins, or with a result, one that ended. */
    void queue(Session session, String toolUseId, String command, @Nullable ToolResult result) {
        ToolResult brief = result == null
                ? null
                : new ToolResult(
                        result.status(),
                        result.exitCode(),
                        Text.truncate(result.text(), QUEUED_CHARS),
                        result.duration(),
                        result.originalId());
        if (!queue.offer(
                new Seen(context.clock().instant(), session, toolUseId, Text.truncate(command, QUEUED_CHARS), brief))) {
            throw new IllegalStateException(
                    MAX_QUEUED + " events are waiting, since " + EventLogPlugin.FILE + " cannot be written");
        }
    }

    synchronized void flush() {
        append();
        var batch = new ArrayList<Seen>();
        queue.drainTo(batch);
        record Lookup(Path folder, String command) {}
        var found = new HashMap<Lookup, Optional<Match>>();
        for (Seen seen : batch) {
            String key = seen.session().id() + " "
                    + (seen.toolUseId().isEmpty() ? seen.command().hashCode() : seen.toolUseId());
            String command = Text.truncate(context.storage().mask(seen.command()), COMMAND_CHARS);
            ToolResult result = seen.result();
            if (result == null || !openCalls.remove(key)) {
                Path folder = seen.session().folder();
                unwritten.add(callLine(
                        seen,
                        command,
                        found.computeIfAbsent(new Lookup(folder, seen.command()), _ -> manifestOf(seen))));
            }
            if (result != null) {
                unwritten.add(outputLine(seen, command, result));
            } else if (openCalls.add(key) && openCalls.size() > MAX_OPEN_CALLS) {
                openCalls.removeFirst();
            }
        }
        append();
    }

    /** Looks the manifest up. A failure is only logged, so that the event is still written. */
    private Optional<Match> manifestOf(Seen seen) {
        try {
            return manifests.find(
                    ShellLine.parse(seen.command()), seen.session().folder());
        } catch (RuntimeException | StackOverflowError e) {
            context.log().log(System.Logger.Level.WARNING, "a manifest could not be looked up", e);
            return Optional.empty();
        }
    }

    /** Takes over the calls that the last daemon left open, so that their ends do not log them a second time. */
    synchronized void resume(List<LoggedLine> lastLines) {
        for (LoggedLine line :
                lastLines.stream().filter(LoggedLine::hasToolUseId).toList()) {
            String key = line.sessionId() + " " + line.toolUseId();
            var _ = line.isOutcome() ? openCalls.remove(key) : openCalls.add(key);
        }
    }

    private void append() {
        if (!unwritten.isEmpty()) {
            context.storage().appendJsonLines(EventLogPlugin.FILE, unwritten);
            unwritten.clear();
        }
    }

    private static CallLine callLine(Seen seen, String command, Optional<Match> match) {
        return new CallLine(
                seen.time().toString(),
                seen.session().id(),
                seen.session().folder().toString(),
                TOOL,
                command,
                match.map(Match::key).orElse(null),
                match.map(Match::version).orElse(null),
                seen.toolUseId());
    }

    private OutputLine outputLine(Seen seen, String command, ToolResult result) {
        // What kcp printed is stored already, and logged again it would come back in searches as its own echo.
        boolean echo = ShellLine.parse(seen.command()).commands().stream()
                .anyMatch(part -> part.program().equals("kcp"));
        String output = echo ? "" : context.storage().mask(result.text());
        return new OutputLine(
                "output",
                seen.time().truncatedTo(ChronoUnit.SECONDS).toString(),
                seen.session().id(),
                TOOL,
                command,
                output.length() > PREVIEW_CHARS ? Text.truncate(output, PREVIEW_CHARS) + "..." : output,
                result.exitCode(),
                seen.toolUseId(),
                result.status().name().toLowerCase(Locale.ROOT),
                result.exitCode(),
                result.duration().toMillis(),
                result.originalId());
    }
}
