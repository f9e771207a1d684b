package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.hook.PostToolUseFailure;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.text.Text;
import dev.kcp.plugins.transcriptindex.store.ErrorSignature;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Points from a failing command to what followed when an earlier session of the project got past the same error. */
public final class ErrorPointers {
    private static final int MAX_REMEMBERED = 10_000;

    private record Passed(String folder, String command, String part, Instant time, List<String> steps) {}

    private record Reported(String sessionId, @Nullable String agentId, long signature) {}

    private final Sessions sessions;
    private final Set<Reported> reported = ConcurrentHashMap.newKeySet();

    public ErrorPointers(Sessions sessions) {
        this.sessions = sessions;
    }

    /** Once for each error in a context. */
    public Optional<String> after(PostToolUseFailure failure) {
        Session session = failure.session();
        OptionalLong signature =
                failure.call().bashCommand().isPresent() && failure.result().status() == ToolResult.Status.FAILED
                        ? ErrorSignature.of(failure.result().text())
                        : OptionalLong.empty();
        if (signature.isEmpty()) {
            return Optional.empty();
        }
        if (reported.size() > MAX_REMEMBERED) {
            reported.clear();
        }
        return sessions
                .database()
                .query(
                        "SELECT * FROM transcript_index_errors WHERE signature = ? AND passed AND session_id <> ? ORDER BY time DESC LIMIT 100",
                        row -> new Passed(
                                row.text("project"),
                                row.text("command"),
                                row.text("part"),
                                Instant.ofEpochMilli(row.number("time")),
                                row.text("steps").lines().toList()),
                        signature.getAsLong(),
                        session.id())
                .stream()
                .filter(passed -> sessions.isOf(sessions.context().projects().of(session.folder()), passed.folder()))
                .findFirst()
                .filter(_ -> reported.add(new Reported(session.id(), session.agentId(), signature.getAsLong())))
                .map(ErrorPointers::describe);
    }

    private static String describe(Passed passed) {
        return "[kcp] A session on " + Formats.day(passed.time()) + " had this error too. After it, that session "
                + (passed.steps().isEmpty()
                        ? "ran `"
                        : Text.oneLine(Formats.firstFew(passed.steps(), 3), 200) + "; then `")
                + Text.oneLine(passed.command(), 100) + (passed.steps().isEmpty() ? "`, which passed." : "` passed.")
                + " Record: kcp show " + passed.part();
    }
}
