package dev.kcp.plugins.claudecode.mod;

import dev.kcp.api.agent.Hook;
import dev.kcp.api.hook.Fold;
import dev.kcp.api.hook.Folded;
import dev.kcp.api.hook.Session;
import dev.kcp.api.json.JsonValue;
import dev.kcp.plugins.claudecode.hook.Payload;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Follows a fold from its check to the client's taking it, and tells a fold's end from a summary's. */
public final class FoldTracker {
    private static final int MAX_CONTEXTS = 200;

    /** An offer holds the text of its results, and the mod reports on it within a second or so. */
    private static final int MAX_OFFERS = 8;

    /** The longer of the two. Which one a resumed session had is not known. */
    private static final Duration CACHE_LIFETIME = Duration.ofHours(1);

    private record Key(String sessionId, @Nullable String agentId) {
        static Key of(Session session) {
            return new Key(session.id(), session.agentId());
        }
    }

    private final InstantSource clock;
    private final SequencedMap<Key, Folded> offers = new LinkedHashMap<>();
    private final SequencedSet<Key> justFolded = new LinkedHashSet<>();
    private final SequencedMap<Key, Instant> cacheExpiries = new LinkedHashMap<>();

    public FoldTracker(InstantSource clock) {
        this.clock = clock;
    }

    public Hook check(Payload payload, Session session) {
        return FoldPayloads.check(withCache(payload, session), session);
    }

    public Hook fold(Payload payload, Session session) {
        Hook hook = FoldPayloads.fold(withCache(payload, session), session);
        boolean willReport = payload.json().get("will_report").isTrue();
        return new Hook(hook.name(), session, hook.event(), null, 0, new Hook.Replier() {
            @Override
            public JsonValue reply(Hook.Answer answer) {
                if (willReport && !answer.stubs().isEmpty() && hook.event() instanceof Fold fold) {
                    noteOffer(fold, answer.stubs());
                }
                return hook.replier().reply(answer);
            }

            @Override
            public boolean reportsFold() {
                return willReport;
            }
        });
    }

    /** Takes the mod's word on which stubs the client has taken. A fold that another daemon answered goes uncounted. */
    public synchronized Hook taken(Payload payload, Session session) {
        Folded offer = offers.remove(Key.of(session));
        Set<String> ids = payload.json().get("tool_use_ids").items().stream()
                .map(JsonValue::text)
                .collect(Collectors.toSet());
        List<Folded.Stub> stubs = offer == null
                ? List.of()
                : offer.stubs().stream()
                        .filter(stub -> ids.contains(stub.result().call().id()))
                        .toList();
        return offer == null || stubs.isEmpty()
                ? ModReply.fixed(payload, session, ModReply.OK)
                : new Hook(
                        payload.event(),
                        session,
                        new Folded(offer.session(), offer.context(), offer.trigger(), stubs),
                        null,
                        0,
                        answer -> ModReply.OK.with("notice", answer.notice()));
    }

    /**
     * Takes every settings hook, and says whether it is the SessionStart that the client sends after a fold. If the stubs came
     * too late and the client summarises, a PreCompact comes first.
     */
    public synchronized boolean endsFold(Payload payload, Session session) {
        JsonValue json = payload.json();
        Key key = Key.of(session);
        if (json.has("prompt_cache_likely_expired")) {
            cacheExpiries.putLast(
                    key,
                    json.get("prompt_cache_likely_expired").isTrue()
                            ? Instant.MIN
                            : clock.instant()
                                    .plus(CACHE_LIFETIME)
                                    .minusSeconds(Math.clamp(
                                            json.get("seconds_since_last_response")
                                                    .number(),
                                            0,
                                            CACHE_LIFETIME.toSeconds())));
            if (cacheExpiries.size() > MAX_CONTEXTS) {
                cacheExpiries.pollFirstEntry();
            }
        }
        return !payload.event().equals("FoldCheck")
                && justFolded.remove(key)
                && payload.event().equals("SessionStart")
                && json.get("source").text().equals("compact");
    }

    private synchronized void noteOffer(Fold fold, Map<String, String> texts) {
        List<Folded.Stub> stubs = fold.results().stream()
                .flatMap(result -> Optional.ofNullable(texts.get(result.call().id())).stream()
                        .map(text -> new Folded.Stub(result, text)))
                .toList();
        offers.putLast(Key.of(fold.session()), new Folded(fold.session(), fold.context(), fold.trigger(), stubs));
        if (offers.size() > MAX_OFFERS) {
            offers.pollFirstEntry();
        }
        justFolded.addLast(Key.of(fold.session()));
        if (justFolded.size() > MAX_CONTEXTS) {
            justFolded.removeFirst();
        }
    }

    /** The mod knows nothing of a resumed session's cache. A fold throws it away, so in doubt it counts as warm. */
    private synchronized Payload withCache(Payload payload, Session session) {
        Instant expiry = cacheExpiries.getOrDefault(Key.of(session), Instant.MAX);
        return payload.json().has("cache_warm")
                ? payload
                : new Payload(payload.json().with("cache_warm", clock.instant().isBefore(expiry)));
    }
}
