package dev.kcp.plugins.webfetch;

import dev.kcp.api.tool.BadInputException;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** URLs as kcp asks for them: HTTP or HTTPS, without a fragment or a password. */
final class Urls {
    private static final int LONGEST = 8_000;
    private static final Pattern NO_SCHEME = Pattern.compile("(\\w[\\w-]*(\\.[\\w-]+)+|localhost)(:\\d+)?([/?#].*)?");
    private static final Pattern PLAIN = Pattern.compile("(localhost|[\\d.]+)([:/?#].*)?");

    private Urls() {}

    /** Without a scheme, a name means HTTPS, and an address or localhost means HTTP. */
    static HttpUrl typed(String given) {
        String text = given.strip();
        if (text.length() > LONGEST) {
            throw new BadInputException("the URL has over " + LONGEST + " characters");
        }
        String scheme =
                !NO_SCHEME.matcher(text).matches() ? "" : PLAIN.matcher(text).matches() ? "http://" : "https://";
        HttpUrl url = HttpUrl.parse(scheme + text);
        if (url == null) {
            throw new BadInputException("'" + Preview.clip(text)
                    + "' is not an http or https URL; give one such as https://example.com/docs");
        }
        if (!url.username().isEmpty() || !url.password().isEmpty()) {
            throw new BadInputException("the URL of " + url.host()
                    + " holds a user name or password; kcp does not sign in, so leave them out");
        }
        return bare(url);
    }

    static Optional<HttpUrl> resolve(HttpUrl base, String link) {
        return Optional.ofNullable(link.length() > LONGEST ? null : base.resolve(link))
                .map(Urls::bare);
    }

    static boolean sameSite(HttpUrl one, HttpUrl other) {
        return one.scheme().equals(other.scheme()) && one.host().equals(other.host()) && one.port() == other.port();
    }

    /** Whether it lies in the folder of {@code page}, or below. */
    static boolean isBeside(HttpUrl page, HttpUrl url) {
        return url.encodedPath().startsWith(page.encodedPath().replaceFirst("[^/]*$", ""));
    }

    private static HttpUrl bare(HttpUrl url) {
        return url.newBuilder().fragment(null).username("").password("").build();
    }
}
