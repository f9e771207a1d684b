package dev.kcp.plugins.webfetch;

import dev.kcp.api.PluginContext;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.webfetch.content.BodyDecoder;
import dev.kcp.plugins.webfetch.content.Content;
import dev.kcp.plugins.webfetch.content.ContentReader;
import dev.kcp.plugins.webfetch.net.AccessPolicy;
import dev.kcp.plugins.webfetch.net.Deadline;
import dev.kcp.plugins.webfetch.net.FetchException;
import dev.kcp.plugins.webfetch.net.Hop;
import dev.kcp.plugins.webfetch.net.HttpResponse;
import dev.kcp.plugins.webfetch.net.RobotsTxt;
import dev.kcp.plugins.webfetch.net.Transport;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** Loads pages for one caller, from the cache or by following their redirects. */
final class PageLoader {
    private static final int MAX_REDIRECTS = 10;
    private static final int MAX_LINKS = 1_000;

    private final PluginContext context;
    private final PageCache cache;
    private final AccessPolicy access;
    private final Transport transport;
    private final boolean force;

    PageLoader(PluginContext context, PageCache cache, Caller caller, AccessPolicy access, boolean force) {
        this.context = context;
        this.cache = cache;
        this.access = access;
        this.transport = new Transport(caller, access, context.config().get(Settings.MAX_MB));
        this.force = force;
    }

    /** Gets a page whose redirects all stay within {@code bounds}. */
    Page get(HttpUrl request, Predicate<HttpUrl> bounds) throws InterruptedException {
        Optional<Page> known = force
                ? Optional.empty()
                : cache.find(request.toString())
                        .filter(page ->
                                Urls.resolve(request, page.url()).filter(bounds).isPresent())
                        .filter(page -> page.metadata().hops().stream().allMatch(access::wouldAllow));
        return known.isPresent() && isFresh(known.get()) ? known.get() : download(request, bounds, known);
    }

    /** Reads a site's {@code robots.txt}. A missing file allows everything, and any other failure is thrown. */
    RobotsTxt robots(HttpUrl site) throws InterruptedException {
        Deadline deadline = deadline();
        HttpUrl url = follow(site, "/robots.txt", 0);
        for (int hops = 1; ; hops++) {
            HttpResponse response = transport.get(url, Headers.of(), deadline);
            if (response.location().isPresent()) {
                url = follow(url, response.location().get(), hops);
            } else if (response.isSuccess() || response.status() / 100 == 4) {
                return new RobotsTxt(BodyDecoder.text(response));
            } else {
                throw refusal(response);
            }
        }
    }

    private boolean isFresh(Page page) {
        Duration age = Duration.between(page.checked(), context.clock().instant());
        return !age.isNegative() && age.toHours() < context.config().get(Settings.CACHE_TTL_HOURS);
    }

    private Page download(HttpUrl request, Predicate<HttpUrl> bounds, Optional<Page> known)
            throws InterruptedException {
        Deadline deadline = deadline();
        var hops = new ArrayList<Hop>();
        HttpUrl url = request;
        boolean cacheable = true;
        try {
            while (bounds.test(url)) {
                String address = url.toString();
                Optional<Page> same = known.filter(page -> page.url().equals(address));
                HttpResponse response =
                        transport.get(url, same.map(PageLoader::conditions).orElseGet(Headers::of), deadline);
                hops.add(response.hop());
                cacheable &= !response.isNoStore();
                if (response.status() == HttpURLConnection.HTTP_NOT_MODIFIED && same.isPresent()) {
                    return same.get().revalidated(hops, context.clock().instant(), cacheable);
                }
                Optional<String> next = response.location();
                if (next.isEmpty()) {
                    if (!response.isSuccess()) {
                        throw refusal(response);
                    }
                    Content content = ContentReader.of(response, deadline);
                    next = content.forward();
                    if (next.isEmpty()) {
                        return page(response, content, hops, cacheable);
                    }
                }
                url = follow(url, next.get(), hops.size());
            }
            throw new FetchException("that is on another site, or robots.txt forbids it");
        } catch (FetchException e) {
            throw url.equals(request)
                    ? e
                    : new FetchException("it leads to " + Preview.clip(url.toString()) + ": " + e.getMessage());
        }
    }

    private Page page(HttpResponse response, Content content, List<Hop> hops, boolean cacheable) {
        HttpUrl url = response.url();
        List<String> links = content.links().stream()
                .flatMap(link -> Urls.resolve(url, link).stream())
                .filter(link -> Urls.sameSite(url, link))
                .distinct()
                .sorted(Comparator.comparing(link -> !Urls.isInFolderOf(url, link)))
                .limit(MAX_LINKS)
                .map(HttpUrl::toString)
                .toList();
        return new Page(
                url.toString(),
                Preview.clip(context.storage().mask(content.title().isBlank() ? url.toString() : content.title())),
                context.storage().mask(content.text()),
                context.storage().mask(content.rest()),
                content.format(),
                new Page.Metadata(hops, links, response.header("ETag"), response.header("Last-Modified")),
                context.clock().instant(),
                Page.Source.DOWNLOADED,
                cacheable);
    }

    private Deadline deadline() {
        return Deadline.in(context.config().get(Settings.TIMEOUT_SECONDS));
    }

    private static Headers conditions(Page page) {
        var headers = new Headers.Builder();
        if (!page.metadata().etag().isEmpty()) {
            headers.addUnsafeNonAscii("If-None-Match", page.metadata().etag());
        }
        if (!page.metadata().modified().isEmpty()) {
            headers.addUnsafeNonAscii("If-Modified-Since", page.metadata().modified());
        }
        return headers.build();
    }

    private static HttpUrl follow(HttpUrl from, String location, int hops) {
        if (hops > MAX_REDIRECTS) {
            throw new FetchException("there are over " + MAX_REDIRECTS + " redirects");
        }
        return Urls.resolve(from, location)
                .orElseThrow(() -> new FetchException("it redirects to something other than an http or https URL"));
    }

    private static FetchException refusal(HttpResponse response) {
        String meaning = switch (response.status()) {
            case 401, 403 -> " (access denied)";
            case 404, 410 -> " (not found)";
            case 407 -> " (the proxy wants a user name and password)";
            case 429 -> " (too many requests)";
            default -> "";
        };
        return new FetchException("the server answered HTTP " + response.status() + meaning);
    }
}
