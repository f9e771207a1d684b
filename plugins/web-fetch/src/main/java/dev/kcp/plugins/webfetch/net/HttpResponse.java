package dev.kcp.plugins.webfetch.net;

import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import okhttp3.CacheControl;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;

/** A server's response to one request. */
public final class HttpResponse {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final HttpUrl url;
    private final int status;
    private final Headers headers;
    private final byte[] body;
    private final Hop hop;

    /** Takes the inflated body, which is empty unless the request succeeded. */
    public HttpResponse(HttpUrl url, int status, Headers headers, byte[] body, Hop hop) {
        this.url = url;
        this.status = status;
        this.headers = headers;
        this.body = body;
        this.hop = hop;
    }

    public HttpUrl url() {
        return url;
    }

    public int status() {
        return status;
    }

    public boolean isSuccess() {
        return status / 100 == 2;
    }

    /** Returns the value of a header, or an empty string. */
    public String header(String name) {
        return Objects.requireNonNullElse(headers.get(name), "");
    }

    public Optional<MediaType> type() {
        return Optional.ofNullable(MediaType.parse(header("Content-Type")));
    }

    /** Where it redirects to. */
    public Optional<String> location() {
        return Optional.of(header("Location")).filter(target -> REDIRECTS.contains(status) && !target.isEmpty());
    }

    public byte[] bytes() {
        return body;
    }

    /** Whether the server forbids caches to keep it. */
    public boolean isNoStore() {
        return CacheControl.parse(headers).noStore();
    }

    public Hop hop() {
        return hop;
    }
}
