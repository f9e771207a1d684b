package dev.kcp.runtime.pipeline.replay;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.Recordings;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Session;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import dev.kcp.runtime.pipeline.DryRun;
import dev.kcp.runtime.pipeline.Footer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Takes the records of one conversation from its agent, and hands each to the context that it belongs to. */
final class Playback implements Recordings.Player {
    private final DryRun dryRun;
    private final Totals totals;
    private final String id = Session.REPLAY + UUID.randomUUID();
    private final Map<String, PlayedContext> contexts = new HashMap<>();
    private @Nullable PlayedContext current;
    private @Nullable Session last;
    private String recordedId = "";

    Playback(DryRun dryRun, Totals totals) {
        this.dryRun = dryRun;
        this.totals = totals;
    }

    @Override
    public Optional<Session> begin(Origin origin, String recordId) {
        String sessionId = origin.session().isEmpty() ? id : origin.session();
        if (!totals.admits(sessionId, origin.folder(), recordId)) {
            return Optional.empty();
        }
        var session = new Session(
                id,
                origin.agent().isEmpty() ? null : origin.agent(),
                Path.of(origin.folder().startsWith("/") ? origin.folder().replace('\0', ' ') : "/"),
                null);
        if (last == null) {
            recordedId = sessionId;
            if (origin.agent().isEmpty()) {
                totals.chargeStart(recordedId, session);
            }
        }
        last = session;
        current = contexts.computeIfAbsent(
                origin.agent(),
                _ -> new PlayedContext(session, dryRun, totals.newPricer(), effect -> totals.add(recordedId, effect)));
        current.moveTo(session);
        Optional.ofNullable(origin.time()).ifPresent(dryRun::setTime);
        return Optional.of(session);
    }

    @Override
    public Optional<String> play(Hook hook) {
        return current().play(hook);
    }

    @Override
    public void requested(Entry.Usage usage) {
        current().requested(usage);
    }

    @Override
    public void said(String text, boolean isFromModel) {
        current().said(text, isFromModel);
    }

    @Override
    public void returned(Fold.Result result) {
        if (Footer.idIn(result.text()).isPresent()) {
            totals.noteAlreadyCut();
        }
        current().returned(result);
    }

    @Override
    public void edited(String file, List<String> passages) {
        current().edited(file, passages);
    }

    @Override
    public void folded() {
        totals.noteAlreadyFolded();
        current().wasFolded();
    }

    /** Takes the size of the session in tokens. */
    void finish(long size) {
        if (last != null) {
            dryRun.end(last);
            totals.addSize(recordedId, size);
        }
    }

    private PlayedContext current() {
        return requireNonNull(current, "no record was begun");
    }
}
