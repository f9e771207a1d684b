package dev.kcp.runtime.pipeline.replay;

import dev.kcp.api.hook.Session;
import dev.kcp.api.service.CommandCatalog;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.base.token.Tokenizer;
import dev.kcp.runtime.pipeline.savings.BillLines;
import dev.kcp.runtime.pipeline.savings.Change;
import dev.kcp.runtime.pipeline.savings.ContextPricer;
import dev.kcp.runtime.pipeline.savings.Effect;
import dev.kcp.runtime.pipeline.savings.Savings;
import dev.kcp.runtime.pipeline.savings.TokenReport;
import dev.kcp.runtime.pipeline.savings.Usage;
import dev.kcp.runtime.pipeline.savings.WholeSessions;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What a replay has counted so far. */
final class Totals {
    private record Key(String tool, CommandCatalog.Entry command) {}

    private final StoragePolicy policy;
    private final Plugins plugins;
    private final String standingText;
    private final Tokenizer tokenizer = Tokenizer.shared();
    private final Map<String, UsageCounters.Counts> chars = new HashMap<>();
    private final Map<Key, Usage> tokensByCommand = new HashMap<>();
    private final Map<String, Long> savedBySession = new HashMap<>();
    private final Map<String, Long> sizes = new HashMap<>();
    private final DigestSet records = new DigestSet();
    private final Set<String> sessions = new HashSet<>();
    private final BillLines lines = new BillLines();
    private long alreadyCut;
    private long alreadyFolded;

    /** Takes what the MCP server adds to each session. */
    Totals(StoragePolicy policy, Plugins plugins, String standingText) {
        this.policy = policy;
        this.plugins = plugins;
        this.standingText = standingText;
    }

    /** Whether a record counts: not if it is excluded or forgotten, or if a forked session has copied it from its parent. */
    boolean admits(String sessionId, String folder, String uuid) {
        sessions.add(sessionId);
        return policy.admits(sessionId, folder, Instant.MAX) && (uuid.isEmpty() || records.add(uuid));
    }

    /** Whether any record of a session was offered. */
    boolean hasMet(String sessionId) {
        return sessions.contains(sessionId);
    }

    /** The pricer of a further context. */
    ContextPricer newPricer() {
        var pricer = new ContextPricer(ContextPricer.Recorded.WITHOUT_KCP, lines, Instant.EPOCH);
        pricer.change(Change.of(Change.Kind.STARTED, standingText.length()));
        return pricer;
    }

    void chargeStart(String sessionId, Session session) {
        add(sessionId, Effect.of(session, "").adding(standingText));
    }

    void add(String sessionId, Effect effect) {
        UsageCounters.Counts counts = effect.counts(Sample::chars);
        if (!counts.equals(UsageCounters.Counts.ZERO)) {
            chars.merge(sessionId, counts, UsageCounters.Counts::plus);
            Usage usage = Usage.of(effect, tokenizer, plugins);
            tokensByCommand.merge(new Key(usage.tool(), usage.command()), usage, Usage::plus);
            // The effect has the replay's own session, and the sizes go by the recorded one.
            savedBySession.merge(sessionId, usage.tokens().net(), Long::sum);
        }
    }

    void addSize(String sessionId, long size) {
        sizes.merge(sessionId, size, Long::sum);
    }

    void noteAlreadyCut() {
        alreadyCut++;
    }

    void noteAlreadyFolded() {
        alreadyFolded++;
    }

    long alreadyFolded() {
        return alreadyFolded;
    }

    long alreadyCut() {
        return alreadyCut;
    }

    Savings savings() {
        return Savings.of(
                lines.toBill(),
                chars.values(),
                TokenReport.of(tokensByCommand.values(), WholeSessions.of(savedBySession, sizes)));
    }
}
