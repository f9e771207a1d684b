package dev.kcp.plugins.webfetch.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.api.hook.ToolCall;
import dev.kcp.api.tool.Permissions;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.Dns;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No test here opens a socket or asks a name server. */
class AccessPolicyTest {
    private static final Dns NO_NAMES = host -> {
        throw new UnknownHostException(host);
    };
    private static final HttpUrl WIKI = HttpUrl.get("http://wiki.corp.example:8080/");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.9.9.9",
                "0.0.0.0",
                "10.1.2.3",
                "172.31.255.255",
                "192.168.0.1",
                "169.254.1.1",
                "100.64.0.1",
                "255.255.255.255",
                "::1",
                "::",
                "fe80::1",
                "fd00::1",
                "::ffff:10.0.0.1",
                "::10.0.0.1",
                "64:ff9b::7f00:1",
                "2002:c0a8:1::"
            })
    void anAddressBehindThisMachineIsPrivate(String address) {
        assertThat(Addresses.isPrivate(InetAddress.ofLiteral(address))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"203.0.113.7", "172.32.0.1", "172.15.255.255", "100.128.0.1", "2001:db8::1", "64:ff9b::cb00:7107"
            })
    void otherAddressesAreNot(String address) {
        assertThat(Addresses.isPrivate(InetAddress.ofLiteral(address))).isFalse();
    }

    @Test
    void onlyTheAllowedAddressesOfANameAreConnectedTo() throws Exception {
        assertThat(forAgent(List.of(), leadingTo("10.0.0.5", "203.0.113.7")).resolve(WIKI))
                .containsExactly(InetAddress.ofLiteral("203.0.113.7"));
        assertThatThrownBy(() -> forAgent(List.of(), leadingTo("10.0.0.5")).resolve(WIKI))
                .hasMessageContaining("fetch.allow_private");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            wiki.corp.example, true
            CORP.example, true
            *.corp.example, true
            wiki.corp.example:8080, true
            http://wiki.corp.example:8080/, true
            10.0.0.0/8, true
            10.0.0.5:8080, true
            *, true
            wiki.corp.example:80, false
            orp.example, false
            10.0.0.6/31, false
            '', false
            """)
    void theSettingAllowsByNamePortOrRange(String entry, boolean allowed) {
        assertThat(forAgent(List.of(entry), NO_NAMES).wouldAllow(new Hop(WIKI.toString(), List.of("10.0.0.5"))))
                .isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            docs.example, true
            localhost., false
            app.localhost, false
            wiki, false
            db.internal, false
            2130706433, false
            0177.0.0.1, false
            0x7f.1, false
            """)
    void throughAProxyANameThatDoesNotResolveIsJudgedByItsForm(String host, boolean allowed) {
        assertThat(forAgent(List.of(), NO_NAMES).wouldAllow(new Hop("http://" + host + "/", List.of())))
                .isEqualTo(allowed);
    }

    @Test
    void throughAProxyOnePrivateAddressIsEnoughToRefuse() {
        assertThatThrownBy(() -> forAgent(List.of(), leadingTo("203.0.113.7", "10.0.0.5"))
                        .checkForProxy(WIKI))
                .hasMessageContaining("private");
    }

    @Test
    void aRuleOfTheClientRefusesARequestAndWhatWasCachedOfIt() {
        var rule = new Permissions.Rule("WebFetch", "domain:wiki.corp.example", "settings.json");
        var access = new AccessPolicy(
                true,
                call -> Optional.of(rule).filter(_ -> call.equals(ToolCall.fetch(WIKI.toString()))),
                List.of(),
                NO_NAMES);

        assertThatThrownBy(() -> access.checkRules(WIKI)).hasMessageContaining(rule.toString());
        assertThat(access.wouldAllow(new Hop(WIKI.toString(), List.of("203.0.113.7"))))
                .isFalse();
        assertThat(access.wouldAllow(new Hop("https://docs.example/", List.of("203.0.113.7"))))
                .isTrue();
    }

    private static AccessPolicy forAgent(List<String> allowPrivate, Dns dns) {
        return new AccessPolicy(true, _ -> Optional.empty(), allowPrivate, dns);
    }

    private static Dns leadingTo(String... addresses) {
        return _ -> Stream.of(addresses).map(InetAddress::ofLiteral).toList();
    }
}
