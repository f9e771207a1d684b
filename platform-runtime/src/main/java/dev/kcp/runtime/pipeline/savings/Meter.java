package dev.kcp.runtime.pipeline.savings;

import static java.util.Objects.requireNonNull;

import dev.kcp.api.hook.Session;
import dev.kcp.api.job.Job;
import dev.kcp.api.monitor.Balance;
import dev.kcp.api.monitor.Bill;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.base.token.Tokenizer;
import dev.kcp.runtime.plugin.Agents;
import dev.kcp.runtime.plugin.GuardedAgent;
import dev.kcp.runtime.plugin.Plugins;
import dev.kcp.runtime.store.StoragePolicy;
import dev.kcp.runtime.store.Stores;
import dev.kcp.runtime.store.sqlite.Migrations;
import dev.kcp.runtime.store.sqlite.SqlSession;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Counts what kcp saves and costs. Characters are counted at once; tokens and bills in batches, in the background. */
public final class Meter {
    /** The tokenizer is slow to load, so text waits for a full batch, for a smaller one while no hook comes, or for the longest delay. */
    private static final long BATCH_CHARS = 4 << 20;

    private static final long IDLE_BATCH_CHARS = 256 << 10;
    private static final Duration IDLE_AFTER = Duration.ofSeconds(1);
    private static final Duration MAX_DELAY = Duration.ofMinutes(10);
    private static final Duration RETRY_DELAY = Duration.ofMinutes(1);

    /** Bounds the queue while the archive cannot be written. Further tokens go uncounted. */
    private static final long MAX_WAITING_CHARS = 4 * BATCH_CHARS;

    private static final int CHARS_PER_EFFECT = 200;
    private static final String ADD = Migrations.resource("tokens-add.sql").orElseThrow();

    private record Waiting(Instant time, Effect effect) {}

    private final Stores stores;
    private final StoragePolicy policy;
    private final InstantSource clock;
    private final Supplier<Plugins> plugins;
    private final Agents agents;
    private final Supplier<String> standingText;
    private final Queue<Waiting> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicLong weight = new AtomicLong();
    private volatile Instant lastAdded = Instant.EPOCH;
    private Instant nextTry = Instant.MIN;

    /** Takes what the MCP server adds to each session. */
    public Meter(
            Stores stores,
            StoragePolicy policy,
            InstantSource clock,
            Supplier<Plugins> plugins,
            Agents agents,
            Supplier<String> standingText) {
        this.standingText = standingText;
        this.agents = agents;
        this.stores = stores;
        this.policy = policy;
        this.clock = clock;
        this.plugins = plugins;
    }

    public void add(Effect effect) {
        UsageCounters.Counts chars = effect.counts(Sample::chars);
        stores.usage().add(effect.session().id(), effect.tool(), chars);
        // A hook without a call, as at the end of a turn, tells that there are new requests to price.
        boolean matters = !chars.equals(UsageCounters.Counts.ZERO)
                || !effect.marks().isEmpty()
                || (effect.tool().isEmpty() && effect.session().transcript() != null);
        if (matters && weight.get() < MAX_WAITING_CHARS) {
            waiting.add(new Waiting(clock.instant(), effect));
            weight.addAndGet(weightOf(effect));
            lastAdded = clock.instant();
        }
    }

    /** For a job that runs every second. Its progress tells the daemon that there is memory to give back. */
    public void flushIfDue(Job.Progress progress) {
        Waiting oldest = waiting.peek();
        Instant now = clock.instant();
        if (oldest != null
                && now.isAfter(nextTry)
                && (weight.get() > (lastAdded.plus(IDLE_AFTER).isBefore(now) ? IDLE_BATCH_CHARS : BATCH_CHARS)
                        || oldest.time().plus(MAX_DELAY).isBefore(now))) {
            nextTry = now.plus(RETRY_DELAY);
            flush();
            nextTry = Instant.MIN;
            progress.report(1, 1);
        }
    }

    /** Counts and writes what is waiting. If that fails, the batch stays queued. */
    public synchronized void flush() {
        List<Waiting> batch = List.copyOf(waiting);
        if (batch.isEmpty()) {
            return;
        }
        var tokenizer = Tokenizer.shared();
        List<Usage> usages = batch.stream()
                .map(one -> Usage.of(one.effect(), tokenizer, plugins.get()))
                .toList();
        int standingChars = standingText.get().length();
        var recorded = new HashMap<String, Session>();
        var started = new HashSet<String>();
        stores.archive().write(transaction -> {
            for (int n = 0; n < batch.size(); n++) {
                Waiting one = batch.get(n);
                Session session = one.effect().session();
                if (policy.admits(session.id(), session.folder().toString(), one.time())) {
                    write(transaction, one, usages.get(n));
                    if (session.transcript() != null && !session.id().isEmpty()) {
                        recorded.put(session.id(), session);
                        if (started.add(session.id())) {
                            BillTables.start(transaction, session, one.time(), standingChars);
                        }
                    }
                }
            }
        });
        batch.forEach(_ -> weight.addAndGet(-weightOf(waiting.remove().effect())));
        recorded.values().forEach(this::price);
    }

    /** The figures of the last so many days, today included. */
    public TokenReport report(int days) {
        return table(days).report();
    }

    /** The figures of the last so many days, for plugins. */
    public Balance balance(int days) {
        return table(days).balance(bill(days));
    }

    /** The bill of the last so many days. */
    public Bill bill(int days) {
        flush();
        return bills().bill(UsageCounters.day(clock.instant()) - days);
    }

    /** The bill of one session. */
    public Bill billOf(String sessionId) {
        flush();
        return bills().billOf(sessionId);
    }

    /** When one context was folded. The main one has an empty subagent. */
    public List<Instant> foldTimes(String sessionId, String subagent) {
        flush();
        return bills().changes(sessionId).stream()
                .filter(noted -> noted.change().kind() == Change.Kind.FOLDED
                        && noted.subagent().equals(subagent))
                .map(SessionPricer.Noted::time)
                .toList();
    }

    /** How often the contexts of a session were folded. It waits for no writer. */
    public long folds(String sessionId) {
        return bills().count(sessionId, Change.Kind.FOLDED)
                + waiting.stream()
                        .filter(one -> one.effect().session().id().equals(sessionId))
                        .flatMap(one -> one.effect().marks().stream())
                        .filter(mark -> mark.kind() == Change.Kind.FOLDED)
                        .count();
    }

    private BillTables bills() {
        return new BillTables(stores.archive());
    }

    private TokenTable table(int days) {
        flush();
        return new TokenTable(stores.archive(), UsageCounters.day(clock.instant()) - days);
    }

    private static void write(SqlSession transaction, Waiting one, Usage usage) {
        UsageCounters.Counts tokens = usage.tokens();
        Session session = one.effect().session();
        if (!session.id().isEmpty()) {
            one.effect().changes().forEach(change -> BillTables.add(transaction, session, one.time(), change));
        }
        if (tokens.equals(UsageCounters.Counts.ZERO)) {
            return;
        }
        transaction.update(
                ADD,
                usage.sessionId(),
                session.folder().toString(),
                UsageCounters.day(one.time()),
                usage.tool(),
                usage.command().name(),
                usage.command().hasFilter() ? 1 : 0,
                tokens.results(),
                tokens.cuts(),
                tokens.baseline(),
                tokens.cutBaseline(),
                tokens.shown(),
                tokens.added(),
                tokens.readBack());
    }

    /** Prices a session anew from its transcripts. If no agent can read them, its figures stay as they are. */
    private void price(Session session) {
        Path transcript = requireNonNull(session.transcript());
        List<SessionPricer.Noted> changes = bills().changes(session.id());
        if (changes.isEmpty()
                || changes.getFirst().change().kind() != Change.Kind.STARTED
                || !Files.isRegularFile(transcript)) {
            return;
        }
        for (GuardedAgent agent : agents.running()) {
            var pricer = new SessionPricer(session, changes);
            Optional<Long> size = agent.playSession(transcript, pricer);
            if (size.isPresent()) {
                stores.archive().write(transaction -> {
                    // The session may have been forgotten while it was read.
                    if (policy.admits(
                            session.id(),
                            session.folder().toString(),
                            changes.getFirst().time())) {
                        BillTables.replace(transaction, session, pricer.lines());
                        transaction.update(
                                "INSERT OR REPLACE INTO session_sizes VALUES (?, ?, ?)",
                                session.id(),
                                session.folder().toString(),
                                size.get());
                    }
                });
                return;
            }
        }
    }

    private static long weightOf(Effect effect) {
        UsageCounters.Counts held = effect.counts(sample -> sample.text().length());
        return CHARS_PER_EFFECT
                + effect.command().length()
                + held.cutBaseline()
                + Math.abs(held.shown())
                + held.added()
                + held.readBack();
    }
}
