package dev.kcp.plugins.webfetch;

import dev.kcp.api.job.Job;
import dev.kcp.api.text.Text;
import dev.kcp.plugins.webfetch.net.Deadline;
import dev.kcp.plugins.webfetch.net.FetchException;
import dev.kcp.plugins.webfetch.net.RobotsTxt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Follows the links of a page within its site, breadth first and one at a time. */
final class Crawler {
    private static final int MAX_SECONDS = 300;
    private static final int MAX_CHARS = 30_000_000;
    private static final Pattern NON_TEXT_FILE = Pattern.compile(
            "(?i).*\\.(png|jpe?g|gif|svg|webp|ico|css|js|woff2?|mp[34]|webm|zip|t?gz|bz2|xz|jar|whl|exe|dmg|deb|rpm|epub)");

    private record Link(HttpUrl url, int depth) {}

    private final PageLoader loader;
    private final HttpUrl site;
    private final Set<HttpUrl> seen = new HashSet<>();
    private final Queue<Link> queue = new ArrayDeque<>();
    private final List<String> notes = new ArrayList<>();

    Crawler(PageLoader loader, HttpUrl request, Page first) {
        this.loader = loader;
        this.site = HttpUrl.get(first.url());
        seen.addAll(List.of(request, site));
        queueLinks(first, 1);
    }

    /** Hands each page to {@code found} with the URL that was asked for, and says what was left out and why. */
    List<String> run(int depth, int maxPages, Job.Progress progress, BiConsumer<HttpUrl, Page> found)
            throws InterruptedException {
        RobotsTxt robots;
        try {
            robots = loader.robots(site);
        } catch (FetchException e) {
            return List.of("No links were followed, since robots.txt could not be read: " + e.getMessage());
        }
        Set<String> loaded = new HashSet<>(Set.of(site.toString()));
        Deadline deadline = Deadline.in(MAX_SECONDS);
        int asked = 1;
        int forbidden = 0;
        long chars = 0;
        for (Link link = queue.poll(); link != null && link.depth() <= depth; link = queue.poll()) {
            if (!robots.allow(link.url())) {
                forbidden++;
                continue;
            }
            if (asked == maxPages || deadline.hasPassed() || chars > MAX_CHARS) {
                notes.addFirst("Stopped with links left, at the limit of "
                        + (asked == maxPages
                                ? Text.count(maxPages, "page") + " (fetch.max_pages)"
                                : "time or size for one fetch"));
                break;
            }
            progress.report(asked, Math.min(maxPages, asked + 1 + queue.size()));
            asked++;
            try {
                Page page = loader.get(link.url(), url -> Urls.sameSite(site, url) && robots.allow(url));
                if (loaded.add(page.url())) {
                    found.accept(link.url(), page);
                    chars += page.text().length() + page.rest().length();
                    queueLinks(page, link.depth() + 1);
                }
            } catch (FetchException e) {
                notes.add("Not fetched: " + Preview.clip(link.url().toString()) + ": " + e.getMessage());
            }
        }
        if (forbidden > 0) {
            notes.addFirst("Links that robots.txt forbids: " + forbidden);
        }
        return notes;
    }

    private void queueLinks(Page page, int depth) {
        for (String link : page.metadata().links()) {
            Urls.resolve(site, link)
                    .filter(url -> !NON_TEXT_FILE.matcher(url.encodedPath()).matches())
                    .filter(seen::add)
                    .ifPresent(url -> queue.add(new Link(url, depth)));
        }
    }
}
