package dev.kcp.runtime.pipeline.savings;

import static java.util.Objects.requireNonNullElse;

import dev.kcp.api.hook.ContextState;
import dev.kcp.api.transcript.Entry;
import dev.kcp.runtime.pipeline.savings.BillLines.Item;
import dev.kcp.runtime.pipeline.savings.BillLines.Sum;
import dev.kcp.runtime.pipeline.savings.Change.Kind;
import dev.kcp.runtime.store.usage.UsageCounters;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Prices the requests of one context with kcp and without it. One of the two was recorded, with the sizes that the API
 * reported, and the other follows from kcp's changes. Each change counts at every request until the next summary.
 */
public final class ContextPricer {
    /** Which of the two was recorded. */
    public enum Recorded {
        WITH_KCP,
        WITHOUT_KCP
    }

    /** The cache was warm if a request read this share of the one before from it. */
    private static final double WARM_SHARE = 0.8;

    /** A client summarises when this share of the window is full, or a little later. */
    private static final double SUMMARY_SHARE = 0.8;

    /** An estimate of what a summary leaves after the starting prompt: its text, and the files that the client adds again. */
    private static final int SUMMARY_TOKENS = 15_000;

    private static final int SUMMARY_OUTPUT_TOKENS = 4_000;

    /** A first request that is larger continues an earlier conversation. */
    private static final int MAX_STARTING_TOKENS = 80_000;

    private static final double SCHEMA_CHARS_PER_TOKEN = 4;
    private static final int CALL_OUTPUT_TOKENS = 100;
    private static final int SMALL_WINDOW = 200_000;
    private static final int LARGE_WINDOW = 1_000_000;

    private final boolean isLive;
    private final BillLines lines;
    private final Instant since;
    private final TokenRatio ratio = new TokenRatio();
    private final Difference difference = new Difference();
    private final Map<String, Long> deferredChars = new HashMap<>();
    private final Set<String> usedTools = new HashSet<>();
    private final Map<String, Double> resultTokens = new HashMap<>();
    private Prices prices = Prices.UNCACHED;
    private long standingChars;
    private long window;
    private long peak;
    private double startingTokens = MAX_STARTING_TOKENS;

    // What has happened since the last request.
    private final Map<Kind, Long> pending = new EnumMap<>(Kind.class);
    private final Map<String, Long> newResultChars = new HashMap<>();
    private final Map<String, Long> freedChars = new HashMap<>();
    private long newChars;
    private boolean hasLoadedTool;

    // The last request. Its sizes are 0 after a summary.
    private String lastId = "";
    private Instant lastTime = Instant.EPOCH;
    private long lastOutput;
    private long lastRecorded;
    private double lastWith;
    private double lastWithout;

    /** Requests before {@code since} are left off the bill. */
    public ContextPricer(Recorded recorded, BillLines lines, Instant since) {
        this.isLive = recorded == Recorded.WITH_KCP;
        this.lines = lines;
        this.since = since;
    }

    /** Takes the length of a message that the model did not write. */
    public void text(long chars) {
        newChars += chars;
    }

    /** Takes the length of a result as it was recorded, and as it is with kcp. */
    public void result(String tool, long recordedChars, long shownChars) {
        newChars += recordedChars;
        newResultChars.merge(Usage.nameOf(tool), shownChars, Long::sum);
        // A tool that was called has had its schema loaded.
        usedTools.add(tool);
        hasLoadedTool |= deferredChars.remove(tool) != null;
    }

    public void change(Change change) {
        switch (change.kind()) {
            case STARTED -> standingChars = change.amount();
            case DEFERRED -> {
                if (!usedTools.contains(change.tool())) {
                    deferredChars.put(change.tool(), change.amount());
                }
            }
            case FREED -> freedChars.merge(Usage.nameOf(change.tool()), change.amount(), Long::sum);
            case FOLDED -> window = change.amount();
            default -> {}
        }
        pending.merge(change.kind(), change.amount(), Long::sum);
    }

    /** A summary starts the context anew, with kcp and without. What a hook adds to it may be noted before it. */
    public void summary() {
        if (difference.of(Item.FOLDS) < 0) {
            // A fold has only put this summary off.
            add(Item.FOLDS, "", summaryRequest(lastWith, true).negated());
        }
        pending.keySet().retainAll(Set.of(Kind.ADDED));
        List.of(resultTokens, newResultChars, freedChars).forEach(Map::clear);
        difference.clear();
        newChars = 0;
        lastRecorded = 0;
        lastWith = 0;
        lastWithout = 0;
    }

    /** Whether this is a request, and not a further record of the last one. */
    public boolean isNew(Entry.Usage usage) {
        return usage.sent() > 0 && (usage.id().isEmpty() || !usage.id().equals(lastId));
    }

    /** What a client would say before a request that was recorded without kcp. Within a turn it expects a warm cache. */
    public ContextState stateBefore(Entry.Usage usage, boolean isBetweenTurns) {
        double saved = difference.total() + fresh(Item.CUTS) + fresh(Item.ADDED) + fresh(Item.READ_BACK);
        return new ContextState(
                Math.round(Math.max(Math.min(startingTokens, (double) usage.sent()), usage.sent() - saved)),
                Math.max(peak, usage.sent()) > SMALL_WINDOW ? LARGE_WINDOW : SMALL_WINDOW,
                !isBetweenTurns || wasRead(usage),
                prices.after(usage).lifetime,
                isBetweenTurns);
    }

    /** Takes the usage of a reply. The records of one reply may repeat it, with more output. */
    public void request(Entry.Usage usage) {
        if (usage.sent() <= 0) {
            return;
        }
        if (isNew(usage)) {
            price(usage);
            lastOutput = 0;
        }
        var output = new Sum(0, 0, Prices.OUTPUT * Math.max(0, usage.output() - lastOutput));
        add(Item.OUTPUT, "", output);
        add(Item.SPENT, "", output);
        lastOutput = Math.max(lastOutput, usage.output());
    }

    private void price(Entry.Usage usage) {
        Instant time = requireNonNullElse(usage.origin().time(), lastTime);
        boolean isFolded = pending.containsKey(Kind.FOLDED);
        prices = prices.after(usage);
        // A real fold hides what the cache held, so the pause has to tell.
        boolean isWarm = lastRecorded > 0
                && (wasRead(usage)
                        || (isLive
                                && isFolded
                                && Duration.between(lastTime, time).compareTo(prices.lifetime) < 0));
        lastId = usage.id();
        lastTime = time;

        measure(usage.sent(), isFolded);
        double freed = fold(usage.sent());
        Sum avoided = isLive ? summariseWithout(usage.sent(), freed, isWarm) : Sum.ZERO;
        Map<Item, Sum> savings = savings(usage, isWarm);
        double carried = savings.values().stream().mapToDouble(Sum::tokens).sum();
        double with = isLive ? usage.sent() : usage.sent() - carried;

        // What was in the cache, or should have been, and had to be written again.
        double cached = isFolded && !isLive && isWarm ? startingTokens : usage.cacheRead();
        double lost = (prices.write - Prices.READ) * Math.max(0, Math.min(lastWith - freed, with) - cached);
        if (isFolded) {
            savings.put(Item.REWRITES, new Sum(1, 0, isWarm ? -lost : 0));
        }
        savings.merge(Item.FOLDS, avoided, Sum::plus);
        // Without kcp, the request that asked for a result or a schema would not have been made.
        double size = isLive ? lastWithout : lastWith;
        var asking = new Sum(0, -size, -Prices.READ * size - Prices.OUTPUT * CALL_OUTPUT_TOKENS);
        savings.merge(Item.READ_BACK, pending.containsKey(Kind.READ_BACK) ? asking : Sum.ZERO, Sum::plus);
        savings.merge(Item.DEFERRAL, hasLoadedTool ? asking : Sum.ZERO, Sum::plus);
        savings.forEach((item, sum) -> add(item, "", sum));
        Sum net = isLive ? Sum.ZERO : savings.values().stream().reduce(Sum.ZERO, Sum::plus);
        add(Item.SPENT, "", new Sum(1, usage.sent() - net.tokens(), Prices.ofInput(usage) - net.cost()));
        add(Item.CACHE_MISSES, "", new Sum(0, 0, isWarm ? 0 : lost));
        addParts(usage, with);

        lastRecorded = usage.sent();
        lastWith = with;
        lastWithout = with + carried;
        newChars = 0;
        hasLoadedTool = false;
        List.of(pending, newResultChars, freedChars).forEach(Map::clear);
    }

    private boolean wasRead(Entry.Usage usage) {
        return usage.cacheRead() >= WARM_SHARE * lastRecorded;
    }

    private void measure(long size, boolean isFolded) {
        if (lastRecorded > 0 && !(isLive && isFolded)) {
            ratio.measure(newChars, size - lastRecorded - lastOutput);
        }
        startingTokens = Math.clamp(size - (peak == 0 ? ratio.tokensOf(newChars) : 0), 0, startingTokens);
        peak = Math.max(peak, size);
        // A rewind is also noted where the hooks have only missed something. What a fold has freed is no sign of a real
        // one.
        long unfolded = size + (isLive ? Math.round(ratio.tokensOf(pending.getOrDefault(Kind.FREED, 0L))) : 0);
        if (pending.containsKey(Kind.REWOUND) && unfolded < lastRecorded) {
            difference.rewindTo(unfolded);
        }
        newResultChars.forEach((tool, chars) -> resultTokens.merge(tool, ratio.tokensOf(chars), Double::sum));
    }

    /** Returns the tokens that a fold has freed. A real one is credited with no more than the request did shrink. */
    private double fold(long size) {
        double claimed = ratio.tokensOf(pending.getOrDefault(Kind.FREED, 0L));
        double most = isLive
                ? lastRecorded + lastOutput + ratio.tokensOf(newChars) - size
                : size - startingTokens - difference.total() - fresh(Item.CUTS);
        double freed = Math.max(0, Math.min(claimed, most));
        if (freed > 0) {
            freedChars.forEach((tool, chars) -> resultTokens.computeIfPresent(
                    tool, (_, tokens) -> Math.max(0, tokens - ratio.tokensOf(chars) * freed / claimed)));
        }
        difference.add(Item.FOLDS, freed, size);
        // The saving ends where a recorded client dropped as much itself.
        if (!isLive && difference.total() > Math.max(0, size - startingTokens) + 1) {
            difference.clear();
        }
        return freed;
    }

    /** Where a client without kcp would have summarised, all beyond a summary is a loss from now on. Returns the request that was avoided. */
    private Sum summariseWithout(long size, double freed, boolean isWarm) {
        double limit = window > 0 ? SUMMARY_SHARE * window : Double.MAX_VALUE;
        boolean isReplaced = pending.containsKey(Kind.SUMMARY_AVOIDED) && pending.containsKey(Kind.FOLDED);
        if (!isReplaced && size + difference.total() <= limit) {
            return Sum.ZERO;
        }
        // While an earlier one still leaves the context larger, kcp may itself be why another summary is due.
        boolean isCredited = difference.of(Item.FOLDS) >= freed;
        difference.clear();
        if (!isReplaced && size > limit) {
            // This client has not summarised at that size, so it would not have without kcp either.
            return Sum.ZERO;
        }
        difference.add(Item.FOLDS, Math.min(0, startingTokens + SUMMARY_TOKENS - size), size);
        return isCredited ? summaryRequest(lastWithout, isWarm) : Sum.ZERO;
    }

    /** The request for a summary of a context of this size, and writing what it leaves to a cache that was warm. */
    private Sum summaryRequest(double size, boolean isWarm) {
        double input =
                isWarm ? Prices.READ * size + (prices.write - Prices.READ) * SUMMARY_TOKENS : prices.write * size;
        return new Sum(0, size, input + Prices.OUTPUT * SUMMARY_OUTPUT_TOKENS);
    }

    /** What this request lacks, each at the price that it would have had. */
    private Map<Item, Sum> savings(Entry.Usage usage, boolean isWarm) {
        var savings = new EnumMap<Item, Sum>(Item.class);
        for (Item item : List.of(Item.CUTS, Item.FOLDS, Item.ADDED, Item.READ_BACK)) {
            double old = difference.of(item);
            double fresh = fresh(item);
            savings.put(
                    item, new Sum(0, old + fresh, old * (isWarm ? Prices.READ : prices.write) + fresh * prices.write));
            difference.add(item, fresh, usage.sent());
        }
        // These stand at the very start of a request, which is cached if anything is.
        double price = usage.cacheRead() > 0 ? Prices.READ : prices.write;
        double deferred =
                deferredChars.values().stream().mapToLong(Long::longValue).sum() / SCHEMA_CHARS_PER_TOKEN;
        double standing = standingChars / SCHEMA_CHARS_PER_TOKEN;
        savings.put(Item.DEFERRAL, new Sum(0, deferred, deferred * price));
        savings.merge(Item.ADDED, new Sum(0, -standing, -standing * price), Sum::plus);
        return savings;
    }

    /** The tokens by which the changes since the last request shorten the end of the context. */
    private double fresh(Item item) {
        return ratio.tokensOf(
                switch (item) {
                    case CUTS -> pending.getOrDefault(Kind.CUT, 0L);
                    case ADDED -> -pending.getOrDefault(Kind.ADDED, 0L);
                    case READ_BACK -> -pending.getOrDefault(Kind.READ_BACK, 0L);
                    default -> 0;
                });
    }

    /** Text costs a write when it is new, and a read after that. What it costs beyond is a cache miss. */
    private void addParts(Entry.Usage usage, double size) {
        double start = Math.min(startingTokens, size);
        boolean isFirstWrite = lastRecorded == 0 && usage.cacheRead() == 0;
        add(Item.STARTING_PROMPT, "", new Sum(0, start, start * (isFirstWrite ? prices.write : Prices.READ)));
        double results =
                resultTokens.values().stream().mapToDouble(Double::doubleValue).sum();
        // A client may drop results by itself.
        double kept = results > size - start ? (size - start) / results : 1;
        resultTokens.replaceAll((_, tokens) -> tokens * kept);
        resultTokens.forEach((tool, tokens) -> {
            double fresh = Math.min(tokens, ratio.tokensOf(newResultChars.getOrDefault(tool, 0L)));
            add(Item.RESULTS, tool, new Sum(0, tokens, (tokens - fresh) * Prices.READ + fresh * prices.write));
        });
    }

    private void add(Item item, String tool, Sum sum) {
        if (!lastTime.isBefore(since)) {
            lines.add(new BillLines.Key(UsageCounters.day(lastTime), item, tool), sum);
        }
    }
}
