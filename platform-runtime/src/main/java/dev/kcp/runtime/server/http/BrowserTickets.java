package dev.kcp.runtime.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * How a browser gets in without ever seeing the token. An address carries a ticket, which works once. The page trades
 * it for a key to the routes of its site. Both are held in memory alone, and expire when they are not used.
 */
final class BrowserTickets {
    private static final Duration TICKET_LIFETIME = Duration.ofMinutes(5);

    private record Pass(String secret, String site, Instant used) {
        boolean is(String given) {
            return MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
        }
    }

    private final InstantSource clock;
    private final Supplier<Duration> idle;
    private final List<Pass> tickets = new ArrayList<>();
    private final List<Pass> keys = new ArrayList<>();

    /** Takes how long a key lasts after its last use. */
    BrowserTickets(InstantSource clock, Supplier<Duration> idle) {
        this.clock = clock;
        this.idle = idle;
    }

    static String newSecret() {
        var bytes = new byte[32];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    synchronized String ticket(String site) {
        return issue(site, tickets);
    }

    /** The key for a ticket, which is then spent. */
    synchronized Optional<String> redeem(String site, String ticket) {
        dropExpired();
        return tickets.removeIf(pass -> pass.is(ticket) && pass.site().equals(site))
                ? Optional.of(issue(site, keys))
                : Optional.empty();
    }

    /** Whether a key opens a path. If so, and this counts as a use, it lasts longer. */
    synchronized boolean opens(String key, String path, boolean isUse) {
        dropExpired();
        for (int n = 0; n < keys.size(); n++) {
            Pass pass = keys.get(n);
            if (pass.is(key) && path.startsWith("/" + pass.site() + "/")) {
                keys.set(n, isUse ? new Pass(pass.secret(), pass.site(), clock.instant()) : pass);
                return true;
            }
        }
        return false;
    }

    /** Whether a browser may still come. */
    synchronized boolean anyValid() {
        dropExpired();
        return !tickets.isEmpty() || !keys.isEmpty();
    }

    private String issue(String site, List<Pass> passes) {
        passes.add(new Pass(newSecret(), site, clock.instant()));
        return passes.getLast().secret();
    }

    private void dropExpired() {
        if (tickets.isEmpty() && keys.isEmpty()) {
            return;
        }
        Instant oldest = clock.instant().minus(idle.get());
        Instant oldestTicket = clock.instant().minus(TICKET_LIFETIME);
        tickets.removeIf(pass -> pass.used().isBefore(oldest) || pass.used().isBefore(oldestTicket));
        keys.removeIf(pass -> pass.used().isBefore(oldest));
    }
}
