package dev.kcp.plugins.contextbudget;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.hook.ToolResult;
import dev.kcp.api.hook.UserPromptSubmit;
import dev.kcp.api.text.Text;
import dev.kcp.api.transcript.ContextReader;
import java.util.HashMap;
import java.util.Optional;

/** Enters prompts and tool results in the ledger, and answers with the alert that is due. */
record UsageTracker(PluginContext context, Ledgers ledgers, Runnable saveSoon) {
    Outcome prompt(UserPromptSubmit event) {
        boolean notification = context.services(ContextReader.class).stream()
                .anyMatch(reader -> reader.isNotification(event.prompt()));
        String text = notification ? "" : line(event.prompt());
        return ledgers.update(event.session(), ledger -> {
            ledger.markHooked();
            ledger.catchUp(context.services(ContextReader.class));
            ledger.change(
                    gauge -> gauge.withPrompt(Gauge.estimate(event.prompt().length())));
            if (!text.isEmpty()) {
                Note.Kind kind = ledger.note(Note.Kind.TASK).isEmpty() ? Note.Kind.TASK : Note.Kind.REQUEST;
                ledger.add(note(kind, text, "", event.session()));
                saveSoon.run();
            }
            return alert(ledger);
        });
    }

    Outcome result(Session session, ToolCall call, ToolResult result) {
        String name = line(Calls.sourceOf(call));
        boolean changed = result.status() == ToolResult.Status.SUCCEEDED && Calls.changesFile(call);
        if (changed && session.agentId() != null) {
            // What a subagent changes is part of its parent's work.
            ledgers.update(new Session(session.id(), null, session.folder(), session.transcript()), parent -> {
                parent.add(note(Note.Kind.CHANGED, name, "", session));
                return parent;
            });
        }
        if (call.kind() == ToolCall.Kind.KCP) {
            ledgers.noteReport(session, name);
        }
        return ledgers.update(session, ledger -> {
            ledger.markHooked();
            ledger.catchUp(context.services(ContextReader.class));
            if (!ledger.takeReport(name)) {
                enter(ledger, name, session, call, result);
            }
            if (changed) {
                ledger.add(note(Note.Kind.CHANGED, name, "", session));
            }
            return alert(ledger);
        });
    }

    /** Enters a reply of one of kcp's tools, unless hooks will report it. Returns the alert that is due. */
    Optional<String> reply(Session session, ToolCall call, ToolResult result) {
        String name = line(Calls.sourceOf(call));
        return ledgers.update(session, ledger -> {
            if (ledger.isHooked()) {
                return Optional.empty();
            }
            ledger.expectReport(name);
            enter(ledger, name, session, call, result);
            return alert(ledger).context();
        });
    }

    private void enter(Ledger ledger, String name, Session session, ToolCall call, ToolResult result) {
        long input = Gauge.estimate(Calls.chars(call.input()));
        long output = Gauge.estimate(result.text().length());
        ledger.change(gauge -> gauge.withCall(input, output, result.window()));
        ledger.add(new Source(name, input + output, 1, session.folder().toString(), ledger.updated()));
        if (result.originalId() != null) {
            ledger.add(note(Note.Kind.STORED, result.originalId(), name, session));
        }
        Calls.commandOf(call)
                .ifPresent(command ->
                        noteCommand(ledger, call.bashCommand().isPresent() ? name : line(command), result, session));
    }

    Outcome folded(Folded event) {
        var freed = new HashMap<String, Long>();
        for (Folded.Stub stub : event.stubs()) {
            freed.merge(
                    line(Calls.sourceOf(stub.result().call())),
                    Gauge.estimate(stub.result().text().length() - stub.text().length()),
                    Long::sum);
        }
        Outcome outcome = ledgers.update(event.session(), ledger -> {
            ledger.folded(freed);
            return Outcome.none();
        });
        saveSoon.run();
        return outcome;
    }

    private void noteCommand(Ledger ledger, String name, ToolResult result, Session session) {
        if (result.status() == ToolResult.Status.FAILED) {
            String error = Text.oneLine(Calls.errorLine(context.storage().mask(result.text())), Labels.MAX_KEPT_LENGTH);
            String detail = (result.exitCode() == null ? "failed" : "exit " + result.exitCode())
                    + (result.originalId() == null ? "" : ", output " + result.originalId())
                    + (error.isEmpty() ? "" : ": " + error);
            ledger.drop(Note.Kind.PASSED);
            ledger.add(note(Note.Kind.FAILURE, name, detail, session));
        } else if (result.status() == ToolResult.Status.SUCCEEDED
                && ledger.note(Note.Kind.FAILURE)
                        .filter(failure -> failure.subject().equals(name))
                        .isPresent()) {
            ledger.add(note(Note.Kind.PASSED, name, "", session));
        }
    }

    private Outcome alert(Ledger ledger) {
        Gauge gauge = ledger.gauge();
        int level = Alert.levelAt(gauge.percent(context.config().get(Settings.BUDGET)));
        // Only tool results bring the window's size. Before the first, the fallback could be five times too small.
        if (level <= gauge.alerted()
                || gauge.window() == Gauge.UNKNOWN
                || !context.config().get(Settings.ALERTS)) {
            return Outcome.none();
        }
        ledger.change(old -> old.withAlert(level));
        saveSoon.run();
        return Outcome.addContext(Alert.text(level, Status.of(ledger.state(), context.config(), ledgers.now())));
    }

    private Note note(Note.Kind kind, String subject, String detail, Session session) {
        return new Note(kind, subject, detail, session.folder().toString(), ledgers.now());
    }

    private String line(String text) {
        return Text.oneLine(context.storage().mask(text), Labels.MAX_KEPT_LENGTH);
    }
}
