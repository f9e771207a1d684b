package dev.kcp.plugins.webfetch;

import dev.kcp.api.tool.BadInputException;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** URLs as kcp asks for them: HTTP or HTTPS, without a fragment or a password. */
final class Urls {
    private static final int MAX_LENGTH = 8_000;
    private static final Pattern NO_SCHEME = Pattern.compile("(\\w[\\w-]*(\\.[\\w-]+)+|localhost)(:\\d+)?([/?#].*)?");
    private static final Pattern HTTP_BY_DEFAULT = Pattern.compile("(localhost|[\\d.]+)([:/?#].*)?");

    private Urls() {}

    /** Reads a URL as a user types it. Without a scheme, a name means HTTPS, and an address or localhost means HTTP. */
    static HttpUrl parse(String given) {
        String text = given.strip();
        if (text.length() > MAX_LENGTH) {
            throw new BadInputException("the URL has over " + MAX_LENGTH + " characters");
        }
        String scheme = !NO_SCHEME.matcher(text).matches()
                ? ""
                : HTTP_BY_DEFAULT.matcher(text).matches() ? "http://" : "https://";
        HttpUrl url = HttpUrl.parse(scheme + text);
        if (url == null) {
            throw new BadInputException("'" + Preview.clip(text)
                    + "' is not an http or https URL; give one such as https://example.com/docs");
        }
        if (!url.username().isEmpty() || !url.password().isEmpty()) {
            throw new BadInputException("the URL of " + url.host()
                    + " holds a user name or password; kcp does not sign in, so leave them out");
        }
        return normalize(url);
    }

    static Optional<HttpUrl> resolve(HttpUrl base, String link) {
        return Optional.ofNullable(link.length() > MAX_LENGTH ? null : base.resolve(link))
                .map(Urls::normalize);
    }

    static boolean sameSite(HttpUrl one, HttpUrl other) {
        return one.scheme().equals(other.scheme()) && one.host().equals(other.host()) && one.port() == other.port();
    }

    /** Whether it lies in the folder of {@code page}, or below. */
    static boolean isInFolderOf(HttpUrl page, HttpUrl url) {
        return url.encodedPath().startsWith(page.encodedPath().replaceFirst("[^/]*$", ""));
    }

    private static HttpUrl normalize(HttpUrl url) {
        return url.newBuilder().fragment(null).username("").password("").build();
    }
}
