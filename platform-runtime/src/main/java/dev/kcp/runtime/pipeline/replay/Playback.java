package dev.kcp.runtime.pipeline.replay;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.Recordings;
import dev.kcp.api.hook.PostToolUse;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.transcript.Origin;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.pipeline.DryRun;
import dev.kcp.runtime.pipeline.Footer;
import dev.kcp.runtime.pipeline.savings.Effect;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Takes the hooks of one transcript from its agent, and counts what the stages make of them. */
final class Playback implements Recordings.Player {
    private final DryRun dryRun;
    private final Totals totals;
    private final String id = Session.REPLAY + UUID.randomUUID();
    private final ReadBacks readBacks = new ReadBacks();
    private @Nullable Session last;
    private String recordedId = "";
    private boolean justCutEarly;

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
        Optional.ofNullable(origin.time()).ifPresent(dryRun::setTime);
        return Optional.of(session);
    }

    @Override
    public Optional<String> play(Hook hook) {
        Hook.Output output = hook.output();
        DryRun.Result result = dryRun.answer(hook);
        // What was read back in a recorded session belongs to cuts whose saving cannot be seen any more.
        totals.add(recordedId, result.effect().readingBack(Sample.NONE));
        if (output != null && hook.event() != null) {
            if (!justCutEarly && Footer.idIn(output.text()).isPresent()) {
                totals.noteAlreadyCut();
            }
            if (output.call().kind() == ToolCall.Kind.READ && hook.event() instanceof PostToolUse) {
                readBacks.noteRead(
                        output.call(), output.text(), result.replacement().orElse(""));
            }
        }
        justCutEarly = hook.event() == null && result.replacement().isPresent();
        return result.replacement();
    }

    @Override
    public void edited(String file, List<String> passages) {
        readBacks
                .causedBy(file, passages)
                .ifPresent(read -> totals.add(
                        recordedId, Effect.of(requireNonNull(last), read.tool()).readingBack(read.whole())));
    }

    /** Takes the size of the session in tokens. */
    void finish(long size) {
        if (last != null) {
            dryRun.end(last);
            totals.addSize(recordedId, size);
        }
    }
}
