package dev.kcp.plugins.webfetch;

import dev.kcp.plugins.webfetch.net.Hop;
import java.time.Instant;
import java.util.List;

/**
 * A fetched page, with secrets masked.
 *
 * @param url where its redirects ended
 * @param rest its text outside the main content; empty if there is little
 * @param checked when it was last downloaded or revalidated
 * @param cacheable false if a response on the way to it said {@code Cache-Control: no-store}
 */
record Page(
        String url,
        String title,
        String text,
        String rest,
        String format,
        Metadata metadata,
        Instant checked,
        Source source,
        boolean cacheable) {
    /**
     * What the cache needs to check access to a page, revalidate it and follow its links.
     *
     * @param links those to the same site
     * @param etag the {@code ETag} header; empty if there was none
     * @param modified the {@code Last-Modified} header; empty if there was none
     */
    record Metadata(List<Hop> hops, List<String> links, String etag, String modified) {}

    /** Where this copy came from. */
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
                new Metadata(hops, metadata.links, metadata.etag, metadata.modified),
                now,
                Source.REVALIDATED,
                stillCacheable);
    }
}
