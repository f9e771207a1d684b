package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.agent.Recordings;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Session;
import dev.kcp.api.hook.SessionStart;
import dev.kcp.api.transcript.Entry;
import dev.kcp.api.transcript.Origin;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;

/** Lays what kcp did in a real session beside its transcripts, by time, and prices each context. It runs no stage. */
final class SessionPricer implements Recordings.Player {
    /** A change to the context of a subagent, or to the main one if the id is empty. */
    record Noted(String subagent, Instant time, Change change) {}

    private record Context(ContextPricer pricer, Queue<Noted> ahead) {}

    private final Session session;
    private final Noted start;
    private final BillLines lines = new BillLines();
    private final Map<String, Context> contexts = new HashMap<>();
    private String subagent = "";

    /** Takes the session's changes in their order, of which the first is {@link Change.Kind#STARTED}. */
    SessionPricer(Session session, List<Noted> changes) {
        this.session = session;
        start = changes.getFirst();
        for (Noted noted : changes) {
            // A deferral holds from the first request, however late the agent reports it.
            if (noted.change().kind() == Change.Kind.DEFERRED) {
                context(noted.subagent()).pricer().change(noted.change());
            } else {
                context(noted.subagent()).ahead().add(noted);
            }
        }
    }

    BillLines lines() {
        return lines;
    }

    @Override
    public Optional<Session> begin(Origin origin, String id) {
        subagent = origin.agent();
        Context context = context(subagent);
        Instant time = origin.time();
        while (time != null
                && !context.ahead().isEmpty()
                && !context.ahead().element().time().isAfter(time)) {
            context.pricer().change(context.ahead().remove().change());
        }
        return Optional.of(new Session(session.id(), subagent.isEmpty() ? null : subagent, session.folder(), null));
    }

    @Override
    public Optional<String> play(Hook hook) {
        if (hook.event() instanceof SessionStart started && started.source().equals("compact")) {
            context(subagent).pricer().summary();
        }
        return Optional.empty();
    }

    @Override
    public void requested(Entry.Usage usage) {
        context(subagent).pricer().request(usage);
    }

    @Override
    public void said(String text, boolean isFromModel) {
        context(subagent).pricer().text(isFromModel ? 0 : text.length());
    }

    @Override
    public void returned(Fold.Result result) {
        int chars = result.text().length();
        context(subagent).pricer().result(result.call().tool(), chars, chars);
    }

    @Override
    public void edited(String file, List<String> passages) {
        // The hooks have seen what was really read back.
    }

    @Override
    public void folded() {
        // The fold is among the changes.
    }

    private Context context(String id) {
        return contexts.computeIfAbsent(id, _ -> {
            var pricer = new ContextPricer(ContextPricer.Recorded.WITH_KCP, lines, start.time());
            pricer.change(start.change());
            return new Context(pricer, new ArrayDeque<>());
        });
    }
}
