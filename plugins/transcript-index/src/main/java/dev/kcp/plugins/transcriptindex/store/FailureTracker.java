package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.store.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.regex.Pattern;

/** Follows each failed command of a conversation, until it passes after something was changed or is given up. */
final class FailureTracker {
    /** After more steps than this, nobody can say which of them helped. */
    private static final int MAX_STEPS = 8;

    private static final int MAX_OPEN = 10;

    /** With one of these added, a command can end well without having done its job. */
    private static final Pattern HIDES_FAILURE =
            Pattern.compile("(?i)[|;]|help|version|dry-run|skip|ignore|exclude|deselect|no-verify|&$");

    private record Failure(
            long signature, String command, String folder, String part, Instant time, SequencedSet<String> steps) {}

    private final Database.Transaction transaction;
    private final ConversationId identity;
    private final List<Failure> open = new ArrayList<>();

    FailureTracker(Database.Transaction transaction, ConversationId identity, boolean isNew) {
        this.transaction = transaction;
        this.identity = identity;
        if (!isNew) {
            open.addAll(transaction.query(
                    "SELECT * FROM transcript_index_errors WHERE key = ? AND NOT passed",
                    row -> new Failure(
                            row.number("signature"),
                            row.text("command"),
                            row.text("project"),
                            row.text("part"),
                            Instant.ofEpochMilli(row.number("time")),
                            new LinkedHashSet<>(row.text("steps").lines().toList())),
                    identity.key()));
            transaction.update("DELETE FROM transcript_index_errors WHERE key = ? AND NOT passed", identity.key());
        }
    }

    /** Takes the command on one line, whether its exit code says that it failed, and the part with its output, if any. */
    void ran(String command, String output, boolean failed, String folder, String part, Instant time) {
        var run = new ShellRun(command);
        boolean fails = failed || ShellRun.failedQuietly(command, output);
        settleRetry(command, fails);
        if (!fails) {
            succeeded(run, output);
            return;
        }
        // A command that fails anew starts again, since what came between did not help.
        open.removeIf(failure -> run.repeats(new ShellRun(failure.command())));
        if (part.isEmpty()) {
            return;
        }
        RejectedWord.in(command, output)
                .ifPresent(word ->
                        open.add(new Failure(word.signature(), command, folder, part, time, new LinkedHashSet<>())));
        if (!run.isReadOnly()) {
            ErrorSignature.of(output)
                    .ifPresent(signature ->
                            open.add(new Failure(signature, command, folder, part, time, new LinkedHashSet<>())));
        }
        while (open.size() > MAX_OPEN) {
            open.removeFirst();
        }
    }

    /** Only the very next command counts as the retry of one that had a word rejected. */
    private void settleRetry(String command, boolean fails) {
        for (Failure failure : List.copyOf(open)) {
            RejectedWord.withSignature(failure.signature(), failure.command()).ifPresent(word -> {
                open.remove(failure);
                word.mendedBy(failure.command(), command).filter(_ -> !fails).ifPresent(change -> {
                    failure.steps().clear();
                    failure.steps().add(change);
                    storePassed(failure, command);
                });
            });
        }
    }

    private void succeeded(ShellRun run, String output) {
        for (Failure failure : List.copyOf(open)) {
            var failed = new ShellRun(failure.command());
            boolean amended = !run.line().equals(failed.line()) && isAmended(failed.line(), run.line());
            if (amended || run.repeats(failed)) {
                if (run.clears(failed, output)) {
                    open.remove(failure);
                    // What passes with nothing changed was only flaky.
                    if (amended || !failure.steps().isEmpty()) {
                        storePassed(failure, run.line());
                    }
                }
            } else if (!run.variesOn(failed)) {
                failure.steps().add(RepairStep.ran(run.line()));
            }
        }
        open.removeIf(failure -> failure.steps().size() > MAX_STEPS);
    }

    void edited(String file) {
        open.forEach(failure -> failure.steps().add(RepairStep.edited(file)));
        open.removeIf(failure -> failure.steps().size() > MAX_STEPS);
    }

    void save() {
        open.forEach(failure -> store(failure, false));
    }

    /** A transcript may be read a second time, after an upgrade. */
    private void storePassed(Failure failure, String command) {
        transaction.update(
                "DELETE FROM transcript_index_errors WHERE key = ? AND signature = ? AND time = ?",
                identity.key(),
                failure.signature(),
                failure.time().toEpochMilli());
        store(
                new Failure(
                        failure.signature(),
                        command,
                        failure.folder(),
                        failure.part(),
                        failure.time(),
                        failure.steps()),
                true);
    }

    private void store(Failure failure, boolean passed) {
        transaction.update(
                "INSERT INTO transcript_index_errors VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                identity.key(),
                identity.sessionId(),
                failure.folder(),
                failure.signature(),
                failure.command(),
                failure.part(),
                failure.time().toEpochMilli(),
                String.join("\n", failure.steps()),
                passed);
    }

    /** The failed command with something before it, such as a variable or another command, or with options after it. */
    private static boolean isAmended(String failed, String command) {
        int at = (" " + command + " ").indexOf(" " + failed + " ");
        String before = at < 0 ? "" : command.substring(0, at);
        String after = at < 0 ? "" : command.substring(at + failed.length());
        return at >= 0
                && before.matches("(?:.*&& )?(?:\\w+=\\S* |sudo |uv run |npx )*")
                && after.matches("(?: --[\\w=.-]+)*")
                && !HIDES_FAILURE.matcher(before + after).find();
    }
}
