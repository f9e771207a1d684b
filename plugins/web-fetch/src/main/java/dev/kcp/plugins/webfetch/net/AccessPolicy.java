package dev.kcp.plugins.webfetch.net;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Permissions;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import okhttp3.Dns;
import okhttp3.HttpUrl;

/** Decides which hosts one caller may fetch from. Each check throws a {@link FetchException} that names the rule. */
public final class AccessPolicy {
    /** A person may fetch anything. */
    public static final AccessPolicy UNRESTRICTED =
            new AccessPolicy(false, _ -> Optional.empty(), List.of(), Dns.SYSTEM);

    private final boolean restricted;
    private final Function<ToolCall, Optional<Permissions.Rule>> rules;
    private final HostList allowed;
    private final Dns dns;

    AccessPolicy(
            boolean restricted,
            Function<ToolCall, Optional<Permissions.Rule>> rules,
            List<String> allowPrivate,
            Dns dns) {
        this.restricted = restricted;
        this.rules = rules;
        this.allowed = new HostList(allowPrivate);
        this.dns = dns;
    }

    /** An agent keeps to its own rules for fetching, and to public addresses or those in {@code allowPrivate}. */
    public static AccessPolicy forAgent(
            Function<ToolCall, Optional<Permissions.Rule>> rules, List<String> allowPrivate) {
        return new AccessPolicy(true, rules, allowPrivate, Dns.SYSTEM);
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
        } catch (FetchException _) {
            return false;
        }
    }

    void checkRules(HttpUrl url) {
        rules.apply(ToolCall.fetch(url.toString())).ifPresent(rule -> {
            throw new FetchException("the rule " + rule + " refuses " + url.host()
                    + "; go on without it, or ask the user to change the rule");
        });
    }

    /** The addresses to connect to. They are looked up once, so DNS rebinding cannot change them after the check. */
    List<InetAddress> resolve(HttpUrl url) throws UnknownHostException {
        List<InetAddress> found = dns.lookup(url.host());
        List<InetAddress> usable =
                found.stream().filter(address -> allows(url, address)).toList();
        if (usable.isEmpty()) {
            throw refusal(url);
        }
        return usable;
    }

    /** A proxy resolves the name itself, so this checks the name and every address that it has on this machine. */
    void checkForProxy(HttpUrl url) {
        if (!restricted || allowed.cover(url, Optional.empty())) {
            return;
        }
        if (Addresses.isLocalName(HostList.of(url))) {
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

    private static FetchException refusal(HttpUrl url) {
        return new FetchException(
                url.host() + " is a local or private address, which the model may fetch only if the user"
                        + " lists it in the setting fetch.allow_private");
    }
}
