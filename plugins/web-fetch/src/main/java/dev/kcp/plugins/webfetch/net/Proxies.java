package dev.kcp.plugins.webfetch.net;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.Credentials;
import okhttp3.HttpUrl;

/** The proxy that a caller's variables name for a URL. */
final class Proxies {
    /** A proxy, and the value of the header that signs in to it; empty for none. */
    record Choice(Proxy proxy, String credentials) {
        String name() {
            var address = (InetSocketAddress) proxy.address();
            return address.getHostString() + ":" + address.getPort();
        }
    }

    private final Map<String, String> environment;

    Proxies(Map<String, String> environment) {
        this.environment = environment;
    }

    Optional<Choice> forUrl(HttpUrl url) {
        var direct = new HostList(
                List.of(firstSet("no_proxy").map(environment::get).orElse("").split("[,\\s]+")));
        if (direct.cover(url, Addresses.literal(url.host()))) {
            return Optional.empty();
        }
        return firstSet(url.scheme() + "_proxy", "all_proxy").map(this::parse);
    }

    private Optional<String> firstSet(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of(name, name.toUpperCase(Locale.ROOT)))
                .filter(name -> !environment.getOrDefault(name, "").isBlank())
                .findFirst();
    }

    /** The value may hold a password, so no message repeats it. */
    private Choice parse(String variable) {
        String value = environment.getOrDefault(variable, "").strip();
        String rest = value.replaceFirst("(?i)^(http|socks5h?)://", "");
        HttpUrl url = rest.contains("://") ? null : HttpUrl.parse("http://" + rest);
        if (url == null) {
            throw new FetchException(variable + " is not of the form http://HOST:PORT or socks5://HOST:PORT");
        }
        Proxy.Type type = value.toLowerCase(Locale.ROOT).startsWith("socks5") ? Proxy.Type.SOCKS : Proxy.Type.HTTP;
        return new Choice(
                new Proxy(type, new InetSocketAddress(url.host(), url.port())),
                url.username().isEmpty()
                        ? ""
                        : Credentials.basic(url.username(), url.password(), StandardCharsets.UTF_8));
    }
}
