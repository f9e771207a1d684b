package dev.kcp.plugins.claudecode.permission;

import java.net.IDN;
import java.net.InetAddress;
import java.util.Locale;

/** The host of a {@code WebFetch} rule, such as {@code domain:*.example.com}. A rule that names a URL is taken to mean its host. */
record DomainRule(String specifier) {
    boolean covers(String url) {
        return specifier.isEmpty() || Wildcard.matches(host(specifier.replaceFirst("(?i)^domain:\\s*", "")), host(url));
    }

    /** In the one spelling that a name or an address has. */
    private static String host(String url) {
        String host = url.strip()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^[a-z*]+://", "")
                .replaceFirst("(?s)[/\\\\?#].*", "")
                .replaceFirst("^.*@", "")
                .replaceFirst("^(\\[.*]|[^:]*):[\\d*]*$", "$1")
                .replaceFirst("\\.$", "");
        try {
            return host.contains(":")
                    ? InetAddress.ofLiteral(host).getHostAddress()
                    : IDN.toASCII(host, IDN.ALLOW_UNASSIGNED);
        } catch (IllegalArgumentException _) {
            return host;
        }
    }
}
