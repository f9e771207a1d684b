package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.hook.Session;
import dev.kcp.api.job.Job;
import dev.kcp.api.monitor.Balance;
import dev.kcp.runtime.base.token.Sample;
import dev.kcp.runtime.base.token.Tokenizer;
import dev.kcp.runtime.plugin.Agents;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Counts what kcp saves and costs. Characters are counted at once; tokens in batches, in the background. */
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
    private final Queue<Waiting> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicLong weight = new AtomicLong();
    private volatile Instant lastAdded = Instant.EPOCH;
    private Instant nextTry = Instant.MIN;

    public Meter(Stores stores, StoragePolicy policy, InstantSource clock, Supplier<Plugins> plugins, Agents agents) {
        this.agents = agents;
        this.stores = stores;
        this.policy = policy;
        this.clock = clock;
        this.plugins = plugins;
    }

    public void add(Effect effect) {
        UsageCounters.Counts chars = effect.counts(Sample::chars);
        stores.usage().add(effect.session().id(), effect.tool(), chars);
        if (!chars.equals(UsageCounters.Counts.ZERO) && weight.get() < MAX_WAITING_CHARS) {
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
        Map<String, Long> sizes = sizes(batch);
        stores.archive().write(transaction -> {
            for (int n = 0; n < batch.size(); n++) {
                Session session = batch.get(n).effect().session();
                if (policy.admits(
                        session.id(), session.folder().toString(), batch.get(n).time())) {
                    write(transaction, batch.get(n), usages.get(n));
                    Optional.ofNullable(sizes.remove(session.id()))
                            .ifPresent(size -> transaction.update(
                                    "INSERT OR REPLACE INTO session_sizes VALUES (?, ?, ?)",
                                    session.id(),
                                    session.folder().toString(),
                                    size));
                }
            }
        });
        batch.forEach(_ -> weight.addAndGet(-weightOf(waiting.remove().effect())));
    }

    /** The figures of the last so many days, today included, by UTC. */
    public TokenReport report(int days) {
        return table(days).report();
    }

    /** The figures of the last so many days, for plugins. */
    public Balance balance(int days) {
        return table(days).balance();
    }

    private TokenTable table(int days) {
        flush();
        return new TokenTable(stores.archive(), UsageCounters.day(clock.instant()) - days);
    }

    private static void write(SqlSession transaction, Waiting one, Usage usage) {
        UsageCounters.Counts tokens = usage.tokens();
        transaction.update(
                ADD,
                usage.sessionId(),
                one.effect().session().folder().toString(),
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

    private Map<String, Long> sizes(List<Waiting> batch) {
        var transcripts = new HashMap<String, Path>();
        for (Waiting one : batch) {
            Path transcript = one.effect().session().transcript();
            if (transcript != null) {
                transcripts.put(one.effect().session().id(), transcript);
            }
        }
        var sizes = new HashMap<String, Long>();
        // A session whose size no agent knows is left out of the share of whole sessions.
        transcripts.forEach((session, transcript) -> agents.running().stream()
                .filter(_ -> Files.isRegularFile(transcript))
                .flatMap(agent -> agent.sessionSize(transcript).stream())
                .findFirst()
                .ifPresent(size -> sizes.put(session, size)));
        return sizes;
    }

    private static long weightOf(Effect effect) {
        UsageCounters.Counts held = effect.counts(sample -> sample.text().length());
        return CHARS_PER_EFFECT
                + effect.command().length()
                + held.cutBaseline()
                + held.shown()
                + held.added()
                + held.readBack();
    }
}
