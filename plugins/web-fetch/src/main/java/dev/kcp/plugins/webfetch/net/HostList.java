package dev.kcp.plugins.webfetch.net;

import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/**
 * Hosts as {@code NO_PROXY} lists them: a name with its subdomains, an address, either with a port, a range, or
 * {@code *}. An entry may also be written as a URL.
 */
record HostList(List<String> entries) {
    private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[^:]*):(\\d{1,5})");

    /** The host of a URL, without the dot that may end it. */
    static String of(HttpUrl url) {
        return url.host().replaceFirst("\\.$", "");
    }

    /** Whether the URL is listed by its name or by {@code address}, which is where that name leads. */
    boolean cover(HttpUrl url, Optional<InetAddress> address) {
        return entries.stream().anyMatch(entry -> covers(entry, url, address));
    }

    private static boolean covers(String written, HttpUrl url, Optional<InetAddress> address) {
        String entry = written.strip().toLowerCase(Locale.ROOT).replaceFirst("^https?://([^/]*).*", "$1");
        Matcher withPort = WITH_PORT.matcher(entry);
        if (withPort.matches()) {
            if (Integer.parseInt(withPort.group(2)) != url.port()) {
                return false;
            }
            entry = withPort.group(1);
        }
        Optional<Addresses.Range> range = Addresses.Range.parse(entry);
        if (range.isPresent()) {
            return address.filter(range.get()::contains).isPresent();
        }
        String domain = entry.replaceAll("^\\*?\\.|\\.$", "");
        return entry.equals("*") || (!domain.isEmpty() && ("." + of(url)).endsWith("." + domain));
    }
}
