package dev.kcp.plugins.transcriptindex.store;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.store.Database;
import dev.kcp.api.transcript.Entry;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.UnaryOperator;

/** The calls of a conversation that wait for their results, which may come in a later batch. */
final class OpenCalls {
    private static final int MAX_OPEN = 100;
    private static final int SUBJECT_CHARS = 1_000;

    /**
     * What a result needs to know of its call.
     *
     * @param echo see {@link EchoFilter}
     * @param subject the command on one line, or the file that it edits
     */
    record Open(Entry.Effect effect, boolean echo, String subject) {}

    private final Database.Transaction transaction;
    private final ConversationId identity;
    private final SequencedMap<String, Open> calls = new LinkedHashMap<>();

    OpenCalls(Database.Transaction transaction, ConversationId identity, boolean isNew) {
        this.transaction = transaction;
        this.identity = identity;
        if (!isNew) {
            transaction
                    .query(
                            "DELETE FROM transcript_index_calls WHERE key = ? RETURNING *",
                            row -> Map.entry(
                                    row.text("id"),
                                    new Open(
                                            row.number("runs") == 1
                                                    ? Entry.Effect.RUNS
                                                    : row.number("edits") == 1
                                                            ? Entry.Effect.EDITS
                                                            : Entry.Effect.OTHER,
                                            row.number("echo") == 1,
                                            row.text("subject"))),
                            identity.key())
                    .forEach(call -> calls.put(call.getKey(), call.getValue()));
        }
    }

    Open begin(Entry.Call call, String folder, UnaryOperator<String> mask) {
        boolean runs = call.effect() == Entry.Effect.RUNS;
        boolean echo = EchoFilter.isEcho(call);
        String file = call.files().isEmpty() ? "" : call.files().getFirst();
        var open = new Open(
                call.effect(),
                echo,
                echo
                        ? ""
                        : runs
                                ? StoredText.maskedLine(
                                        call.text(), SUBJECT_CHARS, text -> ShellRun.withSemicolons(mask.apply(text)))
                                : file.startsWith(folder + "/") ? file.substring(folder.length() + 1) : file);
        return note(call, open);
    }

    /** Notes a call that may not be stored, so that its result is left out too. */
    void beginUnstored(Entry.Call call) {
        note(call, new Open(call.effect(), true, ""));
    }

    private Open note(Entry.Call call, Open open) {
        calls.put(call.id(), open);
        if (calls.size() > MAX_OPEN) {
            calls.pollFirstEntry();
        }
        return open;
    }

    Open end(Entry.Result result) {
        return requireNonNullElse(calls.remove(result.id()), new Open(Entry.Effect.OTHER, false, ""));
    }

    void save() {
        calls.forEach((id, open) -> transaction.update(
                "INSERT OR REPLACE INTO transcript_index_calls VALUES (?, ?, ?, ?, ?, ?, ?)",
                identity.key(),
                new Database.Verbatim(id),
                identity.sessionId(),
                open.effect() == Entry.Effect.RUNS,
                open.effect() == Entry.Effect.EDITS,
                open.echo(),
                open.subject()));
    }
}
