package dev.kcp.plugins.transcriptindex.store;

import dev.kcp.api.store.Database;
import dev.kcp.api.text.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Follows each failed command of a conversation, until it passes after something was changed or is given up. */
final class FailureTracker {
    /** After more steps than this, nobody can say which of them helped. */
    private static final int MAX_STEPS = 8;

    private static final int MAX_OPEN = 10;

    private static final Pattern READ_ONLY = Pattern.compile(
            "\\s*(?:ls|cat|head|tail|grep|rg|find|pwd|cd|echo|which|type|wc|tree|ps|lsof|env|stat|file|diff|sort|sleep|true|sed -n|git (?:status|diff|log|show|branch|remote)|\\S+ (?:--version|--help|-v))(?:\\s.*)?",
            Pattern.DOTALL);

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

    /** Takes the command on one line. A command that fails anew starts again, since what came between did not help. */
    void failed(String command, String output, String folder, String part, Instant time) {
        open.removeIf(failure -> failure.command().equals(command));
        if (!isReadOnly(command)) {
            ErrorSignature.of(output)
                    .ifPresent(signature ->
                            open.add(new Failure(signature, command, folder, part, time, new LinkedHashSet<>())));
        }
        if (open.size() > MAX_OPEN) {
            open.removeFirst();
        }
    }

    void succeeded(String command) {
        for (Failure failure : List.copyOf(open)) {
            boolean same = command.equals(failure.command());
            if (same || isAmended(failure.command(), command)) {
                open.remove(failure);
                // What passes with nothing changed was only flaky.
                if (!same || !failure.steps().isEmpty()) {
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
            }
        }
        if (!open.isEmpty() && !isReadOnly(command)) {
            step("ran `" + Text.oneLine(command, 100) + "`");
        }
    }

    void edited(String file) {
        step("edited " + file);
    }

    void save() {
        open.forEach(failure -> store(failure, false));
    }

    private void step(String what) {
        open.forEach(failure -> failure.steps().add(what));
        open.removeIf(failure -> failure.steps().size() > MAX_STEPS);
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

    private static boolean isReadOnly(String command) {
        return !command.replace("2>", "").contains(">")
                && Stream.of(command.split("&&|[|;]+", -1))
                        .allMatch(part -> READ_ONLY.matcher(part).matches());
    }
}
