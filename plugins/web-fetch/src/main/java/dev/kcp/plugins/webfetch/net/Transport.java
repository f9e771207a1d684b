package dev.kcp.plugins.webfetch.net;

import dev.kcp.api.tool.Caller;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import javax.net.ssl.SSLException;
import okhttp3.Authenticator;
import okhttp3.ConnectionPool;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Makes single requests for one caller: with their proxy and certificates, and only where they may go. */
public final class Transport {
    /** kcp's name in {@code robots.txt} and in its requests. */
    static final String USER_AGENT = "kcp";

    private static final int MEGABYTE = 1 << 20;
    private static final String PROXY_AUTHORIZATION = "Proxy-Authorization";

    /** kcp follows redirects and enforces the deadline itself. Connections are not pooled, since each is checked for one caller. */
    private static final OkHttpClient BASE = new OkHttpClient.Builder()
            .followRedirects(false)
            .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
            .readTimeout(Duration.ZERO)
            .build();

    private final OkHttpClient client;
    private final Proxies proxies;
    private final AccessPolicy access;
    private final int maxMegabytes;

    /** Limits a body to {@code maxMegabytes}, once inflated. */
    public Transport(Caller caller, AccessPolicy access, int maxMegabytes) {
        this.client = ExtraCertificates.addTo(
                BASE,
                ExtraCertificates.VARIABLES.stream()
                        .map(name -> caller.environment().getOrDefault(name, ""))
                        .filter(file -> !file.isBlank())
                        .map(caller.folder()::resolve)
                        .toList());
        this.proxies = new Proxies(caller.environment());
        this.access = access;
        this.maxMegabytes = maxMegabytes;
    }

    /** Sends one GET. It runs on a virtual thread, where an interrupt closes the socket. */
    public HttpResponse get(HttpUrl url, Headers conditions, Deadline deadline) throws InterruptedException {
        access.checkRules(url);
        var exchange = new FutureTask<>(() -> exchange(url, conditions));
        Thread.startVirtualThread(exchange);
        try {
            return exchange.get(deadline.nanosLeft(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException _) {
            throw deadline.timeout();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof FetchException failure ? failure : new FetchException(describe(e));
        } finally {
            exchange.cancel(true);
        }
    }

    private HttpResponse exchange(HttpUrl url, Headers conditions) {
        Optional<Proxies.Choice> proxy = proxies.forUrl(url);
        try {
            OkHttpClient.Builder route = client.newBuilder();
            List<InetAddress> addresses = proxy.isPresent() ? List.of() : access.resolve(url);
            if (proxy.isPresent()) {
                access.checkForProxy(url);
                route.proxy(proxy.get().proxy())
                        .proxyAuthenticator(proxyAuthenticator(proxy.get().credentials()));
            } else {
                route.proxy(Proxy.NO_PROXY).dns(_ -> addresses);
            }
            var hop = new Hop(
                    String.valueOf(url.resolve("/")),
                    addresses.stream().map(InetAddress::getHostAddress).toList());
            try (Response response =
                    route.build().newCall(request(url, conditions)).execute()) {
                byte[] body = response.isSuccessful() ? read(response) : new byte[0];
                return new HttpResponse(url, response.code(), response.headers(), body, hop);
            }
        } catch (IOException e) {
            throw new FetchException(describe(e)
                    + proxy.map(used -> " (through the proxy " + used.name() + ")")
                            .orElse(""));
        }
    }

    private static Request request(HttpUrl url, Headers conditions) {
        return new Request.Builder()
                .url(url)
                .headers(conditions)
                .header("User-Agent", "Mozilla/5.0 (compatible; " + USER_AGENT + ")")
                .header("Accept", "text/html, text/markdown, */*;q=0.8")
                .header("Accept-Encoding", "gzip")
                .build();
    }

    private static Authenticator proxyAuthenticator(String credentials) {
        return (_, refusal) -> credentials.isEmpty() || refusal.request().header(PROXY_AUTHORIZATION) != null
                ? null
                : refusal.request()
                        .newBuilder()
                        .header(PROXY_AUTHORIZATION, credentials)
                        .build();
    }

    private byte[] read(Response response) throws IOException {
        int limit = maxMegabytes * MEGABYTE;
        var body = Objects.requireNonNull(response.body());
        if (body.contentLength() <= limit) {
            try (InputStream in =
                    inflated(body.byteStream(), String.valueOf(response.header("Content-Encoding", "")))) {
                byte[] bytes = in.readNBytes(limit + 1);
                if (bytes.length <= limit) {
                    return bytes;
                }
            }
        }
        throw new FetchException(
                "it is larger than " + maxMegabytes + " MB; the setting fetch.max_mb raises that limit");
    }

    private static InputStream inflated(InputStream in, String encoding) throws IOException {
        return switch (encoding.toLowerCase(Locale.ROOT)) {
            case "", "identity" -> in;
            case "gzip", "x-gzip" -> new GZIPInputStream(in);
            case "deflate" -> new InflaterInputStream(in);
            default -> throw new FetchException("it is compressed with " + encoding + ", which was not asked for");
        };
    }

    private static String describe(Exception failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String cause = root.getMessage() == null ? "" : " (" + root.getMessage() + ")";
        return switch (failure) {
            case UnknownHostException _ -> "the host was not found";
            case SSLException _ ->
                "no secure connection could be made" + cause + "; to trust a certificate, name its file in "
                        + ExtraCertificates.VARIABLES.getFirst();
            case ConnectException _ -> "no connection could be made" + cause;
            default -> "the answer broke off or was malformed" + cause;
        };
    }
}
