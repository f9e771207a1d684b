package dev.kcp.plugins.webfetch.net;

import dev.kcp.api.tool.Permissions;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import okhttp3.Dns;
import okhttp3.HttpUrl;

/** Where one caller may go. Each check throws a {@link FetchFailure} that names the rule. */
public final class Access {
    /** A person may fetch anything. */
    public static final Access PERSON = new Access(false, List.of(), List.of(), Dns.SYSTEM);

    private final boolean restricted;
    private final List<Permissions.Rule> rules;
    private final Hosts allowed;
    private final Dns dns;

    Access(boolean restricted, List<Permissions.Rule> rules, List<String> allowPrivate, Dns dns) {
        this.restricted = restricted;
        this.rules = rules;
        this.allowed = new Hosts(allowPrivate);
        this.dns = dns;
    }

    /** The model keeps to the client's rules for WebFetch, and to public addresses but for those listed. */
    public static Access model(List<Permissions.Rule> rules, List<String> allowPrivate) {
        return new Access(true, rules, allowPrivate, Dns.SYSTEM);
    }

    /** Whether this caller could have made a request that was made earlier. */
    public boolean wouldAllow(Hop hop) {
        HttpUrl url = HttpUrl.get(hop.origin());
        try {
            checkRules(url);
            if (hop.addresses().isEmpty()) {
                checkForProxy(url);
            }
            return hop.addresses().stream().allMatch(address -> allows(url, InetAddress.ofLiteral(address)));
        } catch (FetchFailure _) {
            return false;
        }
    }

    void checkRules(HttpUrl url) {
        for (Permissions.Rule rule : rules) {
            if (covers(rule.specifier(), url)) {
                throw new FetchFailure("the rule " + rule + " refuses " + url.host());
            }
        }
    }

    /** The addresses to connect to. They are looked up once, so a name cannot change after the check. */
    List<InetAddress> resolve(HttpUrl url) throws UnknownHostException {
        List<InetAddress> found = dns.lookup(url.host());
        List<InetAddress> usable =
                found.stream().filter(address -> allows(url, address)).toList();
        if (usable.isEmpty()) {
            throw refusal(url);
        }
        return usable;
    }

    /** A proxy looks the name up itself, so the name is judged, and all that it leads to from here. */
    void checkForProxy(HttpUrl url) {
        if (!restricted || allowed.cover(url, Optional.empty())) {
            return;
        }
        if (Addresses.isLocalName(Hosts.of(url))) {
            throw refusal(url);
        }
        try {
            if (!dns.lookup(url.host()).stream().allMatch(address -> allows(url, address))) {
                throw refusal(url);
            }
        } catch (UnknownHostException _) {
            // Behind many proxies, no outside name resolves.
        }
    }

    private boolean allows(HttpUrl url, InetAddress address) {
        return !restricted || !Addresses.isPrivate(address) || allowed.cover(url, Optional.of(address));
    }

    /** A rule that names a URL, which the client does not define, is taken to mean its host. */
    private static boolean covers(String specifier, HttpUrl url) {
        String pattern = specifier.toLowerCase(Locale.ROOT).replaceAll("^domain:\\s*|https?://|/.*", "");
        HttpUrl named = pattern.contains("*") ? null : HttpUrl.parse("http://" + pattern);
        return specifier.isEmpty()
                || Wildcard.matches(named == null ? pattern.replaceFirst("\\.$", "") : Hosts.of(named), Hosts.of(url));
    }

    private static FetchFailure refusal(HttpUrl url) {
        return new FetchFailure(
                url.host() + " is a local or private address, which the model may fetch only if the user"
                        + " lists it in the setting fetch.allow_private");
    }
}
