package dev.kcp.plugins.webfetch;

import dev.kcp.api.PluginContext;
import dev.kcp.api.tool.Caller;
import dev.kcp.plugins.webfetch.content.Content;
import dev.kcp.plugins.webfetch.content.Contents;
import dev.kcp.plugins.webfetch.content.Decoder;
import dev.kcp.plugins.webfetch.net.Access;
import dev.kcp.plugins.webfetch.net.Answer;
import dev.kcp.plugins.webfetch.net.Deadline;
import dev.kcp.plugins.webfetch.net.FetchFailure;
import dev.kcp.plugins.webfetch.net.Hop;
import dev.kcp.plugins.webfetch.net.Robots;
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

/** Gets pages for one caller, from the cache or by following their redirects. */
final class Pages {
    private static final int MAX_REDIRECTS = 10;
    private static final int MAX_LINKS = 1_000;

    private final PluginContext context;
    private final PageCache cache;
    private final Access access;
    private final Transport transport;
    private final boolean force;

    Pages(PluginContext context, PageCache cache, Caller caller, Access access, boolean force) {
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
                        .filter(page -> page.trail().hops().stream().allMatch(access::wouldAllow));
        return known.isPresent() && isFresh(known.get()) ? known.get() : download(request, bounds, known);
    }

    /** A site that has no such file allows everything; one whose file cannot be had allows nothing. */
    Robots robots(HttpUrl site) throws InterruptedException {
        Deadline deadline = deadline();
        HttpUrl url = follow(site, "/robots.txt", 0);
        for (int hops = 1; ; hops++) {
            Answer answer = transport.get(url, Headers.of(), deadline);
            if (answer.location().isPresent()) {
                url = follow(url, answer.location().get(), hops);
            } else if (answer.isSuccess() || answer.status() / 100 == 4) {
                return new Robots(Decoder.text(answer));
            } else {
                throw refusal(answer);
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
                Answer answer = transport.get(url, same.map(Pages::conditions).orElseGet(Headers::of), deadline);
                hops.add(answer.hop());
                cacheable &= !answer.isNoStore();
                if (answer.status() == HttpURLConnection.HTTP_NOT_MODIFIED && same.isPresent()) {
                    return same.get().revalidated(hops, context.clock().instant(), cacheable);
                }
                Optional<String> next = answer.location();
                if (next.isEmpty()) {
                    if (!answer.isSuccess()) {
                        throw refusal(answer);
                    }
                    Content content = Contents.of(answer, deadline);
                    next = content.forward();
                    if (next.isEmpty()) {
                        return page(answer, content, hops, cacheable);
                    }
                }
                url = follow(url, next.get(), hops.size());
            }
            throw new FetchFailure("that is on another site, or robots.txt forbids it");
        } catch (FetchFailure e) {
            throw url.equals(request)
                    ? e
                    : new FetchFailure("it leads to " + Preview.clip(url.toString()) + ": " + e.getMessage());
        }
    }

    private Page page(Answer answer, Content content, List<Hop> hops, boolean cacheable) {
        HttpUrl url = answer.url();
        List<String> links = content.links().stream()
                .flatMap(link -> Urls.resolve(url, link).stream())
                .filter(link -> Urls.sameSite(url, link))
                .distinct()
                .sorted(Comparator.comparing(link -> !Urls.isBeside(url, link)))
                .limit(MAX_LINKS)
                .map(HttpUrl::toString)
                .toList();
        return new Page(
                url.toString(),
                Preview.clip(context.storage().mask(content.title().isBlank() ? url.toString() : content.title())),
                context.storage().mask(content.text()),
                context.storage().mask(content.rest()),
                content.format(),
                new Page.Trail(hops, links, answer.header("ETag"), answer.header("Last-Modified")),
                context.clock().instant(),
                Page.Source.DOWNLOADED,
                cacheable);
    }

    private Deadline deadline() {
        return Deadline.in(context.config().get(Settings.TIMEOUT_SECONDS));
    }

    private static Headers conditions(Page page) {
        var headers = new Headers.Builder();
        if (!page.trail().etag().isEmpty()) {
            headers.addUnsafeNonAscii("If-None-Match", page.trail().etag());
        }
        if (!page.trail().modified().isEmpty()) {
            headers.addUnsafeNonAscii("If-Modified-Since", page.trail().modified());
        }
        return headers.build();
    }

    private static HttpUrl follow(HttpUrl from, String location, int hops) {
        if (hops > MAX_REDIRECTS) {
            throw new FetchFailure("there are over " + MAX_REDIRECTS + " redirects");
        }
        return Urls.resolve(from, location)
                .orElseThrow(() -> new FetchFailure("it redirects to something other than an http or https URL"));
    }

    private static FetchFailure refusal(Answer answer) {
        String meaning = switch (answer.status()) {
            case 401, 403 -> " (access denied)";
            case 404, 410 -> " (not found)";
            case 407 -> " (the proxy wants a user name and password)";
            case 429 -> " (too many requests)";
            default -> "";
        };
        return new FetchFailure("the server answered HTTP " + answer.status() + meaning);
    }
}
