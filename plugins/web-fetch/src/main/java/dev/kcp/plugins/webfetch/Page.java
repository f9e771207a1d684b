package dev.kcp.plugins.webfetch;

import dev.kcp.plugins.webfetch.net.Hop;
import java.time.Instant;
import java.util.List;

/**
 * A fetched page, with secrets masked.
 *
 * @param url where its redirects ended
 * @param rest what it says beside its main content; empty unless it is much
 * @param checked when its server last vouched for it
 * @param cacheable false if an answer on the way to it said {@code Cache-Control: no-store}
 */
record Page(
        String url,
        String title,
        String text,
        String rest,
        String format,
        Trail trail,
        Instant checked,
        Source source,
        boolean cacheable) {
    /**
     * What is needed to use a page again.
     *
     * @param links those to the same site
     * @param etag empty if the server gave none, as {@code modified} is
     */
    record Trail(List<Hop> hops, List<String> links, String etag, String modified) {}

    /** How it was come by. */
    enum Source {
        DOWNLOADED,
        CACHED,
        REVALIDATED
    }

    Page revalidated(List<Hop> hops, Instant now, boolean stillCacheable) {
        return new Page(
                url,
                title,
                text,
                rest,
                format,
                new Trail(hops, trail.links, trail.etag, trail.modified),
                now,
                Source.REVALIDATED,
                stillCacheable);
    }
}
