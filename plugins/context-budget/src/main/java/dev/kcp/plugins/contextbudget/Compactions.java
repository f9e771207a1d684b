package dev.kcp.plugins.contextbudget;

import dev.kcp.api.PluginContext;
import dev.kcp.api.hook.Outcome;
import dev.kcp.api.hook.PreCompact;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.text.Text;
import dev.kcp.api.transcript.ContextReader;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Saves a snapshot before a compaction, and hands it over after it. */
record Compactions(PluginContext context, Ledgers ledgers, Runnable saveSoon) {
    Outcome before(PreCompact event) {
        ledgers.update(event.session(), ledger -> ledger.swapSnapshot(snapshot(ledger, event.session())));
        saveSoon.run();
        return Outcome.none();
    }

    /** If the hook before the compaction was missed, the ledger still has the facts. */
    Outcome restore(SessionStart event) {
        if (!followsCompaction(event)) {
            return Outcome.none();
        }
        String text = ledgers.update(event.session(), ledger -> {
            String saved = ledger.swapSnapshot("");
            return saved.isEmpty() || saved.length() > Snapshot.MAX_CHARS ? snapshot(ledger, event.session()) : saved;
        });
        return text.isEmpty() ? Outcome.none() : Outcome.addContext(text);
    }

    /** Resets the context's usage, so that each alert is due again. */
    Outcome reset(SessionStart event) {
        if (followsCompaction(event)) {
            ledgers.update(event.session(), ledger -> {
                ledger.compacted(ledger.updated());
                return ledger;
            });
            saveSoon.run();
        }
        return Outcome.none();
    }

    private static boolean followsCompaction(SessionStart event) {
        return event.source().equals("compact");
    }

    private String snapshot(Ledger ledger, Session session) {
        if (session.agentId() != null) {
            context.services(ContextReader.class).stream()
                    .flatMap(reader -> reader.task(session).stream())
                    .findFirst()
                    .map(task -> Text.oneLine(context.storage().mask(task), Labels.MAX_KEPT_LENGTH))
                    .ifPresent(
                            task -> ledger.add(new Note(Note.Kind.TASK, task, "", ledger.project(), ledger.updated())));
        }
        return Snapshot.of(
                ledger.state(),
                Stream.of(Path.of(ledger.project()), session.folder())
                        .distinct()
                        .flatMap(folder -> context.captures().list(folder).stream())
                        .filter(capture -> capture.sessionId().equals(session.id()))
                        .distinct()
                        .toList());
    }
}
