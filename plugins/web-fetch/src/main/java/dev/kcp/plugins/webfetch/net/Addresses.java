package dev.kcp.plugins.webfetch.net;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which addresses and names belong to this machine or to a network behind it. Nothing here looks a name up. */
final class Addresses {
    /** An address and how many of its leading bits count. */
    record Range(InetAddress base, int bits) {
        /** Reads {@code 10.0.0.0/8}, or one address. */
        static Optional<Range> parse(String text) {
            String[] parts = text.split("/", 2);
            return literal(parts[0]).flatMap(base -> {
                int all = base.getAddress().length * Byte.SIZE;
                if (parts.length == 1) {
                    return Optional.of(new Range(base, all));
                }
                return parts[1].matches("\\d{1,3}") && Integer.parseInt(parts[1]) <= all
                        ? Optional.of(new Range(base, Integer.parseInt(parts[1])))
                        : Optional.empty();
            });
        }

        boolean contains(InetAddress address) {
            byte[] own = base.getAddress();
            byte[] other = address.getAddress();
            if (own.length != other.length) {
                return false;
            }
            int differing = Arrays.mismatch(own, other);
            return differing < 0
                    || differing * Byte.SIZE + Integer.numberOfLeadingZeros((own[differing] ^ other[differing]) << 24)
                            >= bits;
        }
    }

    private static final List<Range> NOT_PUBLIC =
            Stream.of("""
                    0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
                    192.168.0.0/16 198.18.0.0/15 224.0.0.0/3 2001::/32""".split("\\s+")).map(Addresses::range).toList();
    private static final Range GLOBAL = range("2000::/3");
    private static final Range NAT64 = range("64:ff9b::/96");
    private static final Range SIX_TO_FOUR = range("2002::/16");
    private static final Pattern LOCAL_NAME =
            Pattern.compile("[^.]*|.*\\.(localhost|local|localdomain|internal|lan|home\\.arpa)");
    private static final Pattern NUMERIC = Pattern.compile("(.*\\.)?(\\d+|0x\\p{XDigit}*)");

    private Addresses() {}

    /** Loopback, private, link-local, or otherwise no host of the Internet; also inside an IPv6 address. */
    static boolean isPrivate(InetAddress address) {
        byte[] bytes = address.getAddress();
        if (NAT64.contains(address)) {
            return isPrivate(embedded(bytes, 12));
        }
        if (SIX_TO_FOUR.contains(address)) {
            return isPrivate(embedded(bytes, 2));
        }
        return (bytes.length > 4 && !GLOBAL.contains(address))
                || NOT_PUBLIC.stream().anyMatch(range -> range.contains(address));
    }

    /** Whether a name can only be of a local network, or is a number that programs read in different ways. */
    static boolean isLocalName(String host) {
        if (host.contains(":")) {
            return false;
        }
        return NUMERIC.matcher(host).matches()
                ? literal(host)
                        .filter(address -> address.getHostAddress().equals(host))
                        .isEmpty()
                : LOCAL_NAME.matcher(host).matches();
    }

    static Optional<InetAddress> literal(String text) {
        try {
            return Optional.of(InetAddress.ofLiteral(text));
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private static Range range(String text) {
        return Range.parse(text).orElseThrow();
    }

    private static InetAddress embedded(byte[] bytes, int from) {
        try {
            return InetAddress.getByAddress(Arrays.copyOfRange(bytes, from, from + 4));
        } catch (UnknownHostException e) {
            throw new AssertionError("four bytes are an address", e);
        }
    }
}
