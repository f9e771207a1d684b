package dev.kcp.runtime.pipeline.savings;

import dev.kcp.api.transcript.Entry;
import java.time.Duration;

/** List prices, in input tokens. They differ by how a context uses the prompt cache. */
enum Prices {
    UNCACHED(1, Duration.ZERO),
    SHORT_CACHE(1.25, Duration.ofMinutes(5)),
    LONG_CACHE(2, Duration.ofHours(1));

    static final double READ = 0.1;
    static final double OUTPUT = 5;

    /** Of a token that the cache does not have. */
    final double write;

    final Duration lifetime;

    Prices(double write, Duration lifetime) {
        this.write = write;
        this.lifetime = lifetime;
    }

    /** A request that writes nothing to the cache leaves them as they are. */
    Prices after(Entry.Usage usage) {
        if (usage.cacheWrite() == 0) {
            return this == UNCACHED && usage.cacheRead() > 0 ? SHORT_CACHE : this;
        }
        return usage.longCacheWrite() > 0 ? LONG_CACHE : SHORT_CACHE;
    }

    static double ofInput(Entry.Usage usage) {
        return usage.input()
                + READ * usage.cacheRead()
                + SHORT_CACHE.write * (usage.cacheWrite() - usage.longCacheWrite())
                + LONG_CACHE.write * usage.longCacheWrite();
    }
}
