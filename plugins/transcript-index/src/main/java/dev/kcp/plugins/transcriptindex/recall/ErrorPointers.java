package dev.kcp.plugins.transcriptindex.recall;

import static java.util.Comparator.comparing;

import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.text.Text;
import dev.kcp.api.text.Times;
import dev.kcp.plugins.transcriptindex.store.ErrorSignature;
import dev.kcp.plugins.transcriptindex.store.RejectedWord;
import dev.kcp.plugins.transcriptindex.store.RepairStep;
import dev.kcp.plugins.transcriptindex.store.ShellRun;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Points from a failing command to what followed when an earlier session of the project got past the same error. */
public final class ErrorPointers {
    private static final int MAX_REMEMBERED = 10_000;

    private record Passed(
            String source, String folder, String command, String part, Instant time, List<String> steps) {}

    private record Reported(String sessionId, @Nullable String agentId, long signature) {}

    private final Sessions sessions;
    private final Set<Reported> reported = ConcurrentHashMap.newKeySet();

    public ErrorPointers(Sessions sessions) {
        this.sessions = sessions;
    }

    /** Once for each error in a context. */
    public Optional<String> after(Session session, ToolCall call, ToolResult result) {
        Optional<String> failed = call.bashCommand()
                .filter(command -> result.status() == ToolResult.Status.FAILED
                        || (result.status() == ToolResult.Status.SUCCEEDED
                                && ShellRun.failedQuietly(command, result.text())));
        if (failed.isEmpty()) {
            return Optional.empty();
        }
        return ErrorSignature.of(result.text()).stream()
                .boxed()
                .flatMap(signature -> find(session, signature).map(this::describe).stream())
                .findFirst()
                .or(() -> RejectedWord.in(failed.get(), result.text())
                        .flatMap(word -> find(session, word.signature()))
                        .map(this::describeRetry));
    }

    /** The latest record, but one that replaced a rejected word comes before one that only dropped it. */
    private Optional<Passed> find(Session session, long signature) {
        if (reported.size() > MAX_REMEMBERED) {
            reported.clear();
        }
        return sessions
                .database()
                .query(
                        "SELECT *, (SELECT source FROM transcript_index_conversations WHERE key = errors.key) AS source FROM transcript_index_errors AS errors WHERE signature = ? AND passed AND session_id <> ? ORDER BY time DESC LIMIT 100",
                        row -> new Passed(
                                row.text("source"),
                                row.text("project"),
                                row.text("command"),
                                row.text("part"),
                                Instant.ofEpochMilli(row.number("time")),
                                row.text("steps").lines().toList()),
                        signature,
                        session.id())
                .stream()
                .filter(passed -> sessions.isOf(sessions.context().projects().of(session.folder()), passed.folder()))
                .sorted(comparing(passed -> passed.steps().stream().anyMatch(RejectedWord::isDropped)))
                .filter(passed -> isVisible(passed, CallFilter.of(sessions.context(), session)))
                .findFirst()
                .filter(_ -> reported.add(new Reported(session.id(), session.agentId(), signature)));
    }

    /** A pointer without one of its steps would mislead, so it is given whole or not at all. */
    private static boolean isVisible(Passed passed, CallFilter filter) {
        List<RepairStep> steps = passed.steps().stream().map(RepairStep::new).toList();
        return Stream.concat(Stream.of(passed.command()), steps.stream().flatMap(step -> step.command().stream()))
                        .allMatch(command -> filter.allowsCommand(command, "", passed.folder()))
                && steps.stream()
                        .flatMap(step -> step.file().stream())
                        .allMatch(file -> filter.allowsFile(file, passed.folder()));
    }

    private String opening(Passed passed) {
        return "[kcp] A session on " + Times.day(passed.time())
                + SourceLabels.of(sessions).aside(passed.source());
    }

    private String describeRetry(Passed passed) {
        return opening(passed)
                + " had this error too. That session ran its command again "
                + Text.oneLine(Formats.firstFew(passed.steps(), 1), 200)
                + ", which passed. Record: kcp show " + passed.part();
    }

    private String describe(Passed passed) {
        List<String> steps = passed.steps().stream()
                .map(step -> new RepairStep(step).shown())
                .toList();
        return opening(passed) + " had this error too. After it, that session "
                + (passed.steps().isEmpty() ? "ran `" : Text.oneLine(Formats.firstFew(steps, 3), 200) + "; then `")
                + Text.oneLine(passed.command(), 100) + (passed.steps().isEmpty() ? "`, which passed." : "` passed.")
                + " Record: kcp show " + passed.part();
    }
}
