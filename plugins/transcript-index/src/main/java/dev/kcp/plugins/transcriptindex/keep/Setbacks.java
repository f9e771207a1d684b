package dev.kcp.plugins.transcriptindex.keep;

import dev.kcp.api.store.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Follows each failed command of a conversation, until it passes after something was changed or is given up. */
final class Setbacks {
    /** After more steps than this, nobody can say which of them helped. */
    private static final int MAX_STEPS = 8;

    private static final int MAX_OPEN = 10;

    private static final Pattern ONLY_LOOKS = Pattern.compile(
            "\\s*(?:ls|cat|head|tail|grep|rg|find|pwd|cd|echo|which|type|wc|tree|ps|lsof|env|stat|file|diff|sort|sleep|true|sed -n|git (?:status|diff|log|show|branch|remote)|\\S+ (?:--version|--help|-v))(?:\\s.*)?",
            Pattern.DOTALL);

    /** With one of these added, a command can end well without having done its job. */
    private static final Pattern EVADES =
            Pattern.compile("(?i)[|;]|help|version|dry-run|skip|ignore|exclude|deselect|no-verify|&$");

    private record Setback(
            long signature, String command, String folder, String part, Instant time, SequencedSet<String> steps) {}

    private final Database.Transaction transaction;
    private final Identity identity;
    private final List<Setback> open = new ArrayList<>();

    Setbacks(Database.Transaction transaction, Identity identity, boolean isNew) {
        this.transaction = transaction;
        this.identity = identity;
        if (!isNew) {
            open.addAll(transaction.query(
                    "SELECT * FROM transcript_index_errors WHERE key = ? AND NOT passed",
                    row -> new Setback(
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
        open.removeIf(setback -> setback.command().equals(command));
        if (!onlyLooks(command)) {
            Signature.of(output)
                    .ifPresent(signature ->
                            open.add(new Setback(signature, command, folder, part, time, new LinkedHashSet<>())));
        }
        if (open.size() > MAX_OPEN) {
            open.removeFirst();
        }
    }

    void succeeded(String command) {
        for (Setback setback : List.copyOf(open)) {
            boolean same = command.equals(setback.command());
            if (same || isAmended(setback.command(), command)) {
                open.remove(setback);
                // What passes with nothing changed was only flaky.
                if (!same || !setback.steps().isEmpty()) {
                    store(
                            new Setback(
                                    setback.signature(),
                                    command,
                                    setback.folder(),
                                    setback.part(),
                                    setback.time(),
                                    setback.steps()),
                            true);
                }
            }
        }
        if (!open.isEmpty() && !onlyLooks(command)) {
            step("ran `" + Texts.line(command, 100) + "`");
        }
    }

    void edited(String file) {
        step("edited " + file);
    }

    void save() {
        open.forEach(setback -> store(setback, false));
    }

    private void step(String what) {
        open.forEach(setback -> setback.steps().add(what));
        open.removeIf(setback -> setback.steps().size() > MAX_STEPS);
    }

    private void store(Setback setback, boolean passed) {
        transaction.update(
                "INSERT INTO transcript_index_errors VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                identity.key(),
                identity.sessionId(),
                setback.folder(),
                setback.signature(),
                setback.command(),
                setback.part(),
                setback.time().toEpochMilli(),
                String.join("\n", setback.steps()),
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
                && !EVADES.matcher(before + after).find();
    }

    private static boolean onlyLooks(String command) {
        return !command.replace("2>", "").contains(">")
                && Stream.of(command.split("&&|[|;]+", -1))
                        .allMatch(part -> ONLY_LOOKS.matcher(part).matches());
    }
}
