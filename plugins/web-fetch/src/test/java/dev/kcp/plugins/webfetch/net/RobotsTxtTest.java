package dev.kcp.plugins.webfetch.net;

import static org.assertj.core.api.Assertions.assertThat;

import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RobotsTxtTest {
    @ParameterizedTest
    @CsvSource({
        "/, true",
        "/private/a, false",
        "/private/open/a, true",
        "/a.pdf, false",
        "/a.pdf?x, true",
        "/find?q=1, false",
        "/b%C3%BCro, false"
    })
    void theLongestMatchingRuleDecides(String path, boolean allowed) {
        var robots = new RobotsTxt("""
                User-agent: other
                Disallow: /

                USER-AGENT: *  # all\r
                disallow: /private
                Allow: /private/open
                Disallow: /*.pdf$
                Disallow: /*?q=
                Disallow: /büro
                """);
        assertThat(robots.allow(HttpUrl.get("https://docs.example" + path))).isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource({
        "/%7Eann, /~ann/a, false",
        "/~ann, /%7eann/a, false",
        "/b%c3%bcro, /büro, false",
        "/private, /%70rivate, false",
        "/a%2Fb, /a/b, true",
        "/a%2fb, /a%2Fb, false",
        "/a%2A, /a*, false",
        "/a%2A, /ab, true",
        "/a%24, /a$b, false",
        "/a$b, /a%24b, false",
        "/100%, /100%25, false",
        "/%2541, /A, true",
        "*/büro, /a/b%C3%BCro, false",
        "/go?to=https://a, /go?to=https%3A%2F%2Fa, false"
    })
    void aRuleAndAPathMatchHoweverTheyAreEscaped(String rule, String path, boolean allowed) {
        assertThat(new RobotsTxt("User-agent: *\nDisallow: " + rule).allow(HttpUrl.get("https://docs.example" + path)))
                .isEqualTo(allowed);
    }

    @Test
    void aGroupThatNamesKcpReplacesTheGeneralOne() {
        var robots = new RobotsTxt("User-agent: *\nDisallow: /\nUser-agent: KCP\nUser-agent: other\nDisallow:\n");
        assertThat(robots.allow(HttpUrl.get("https://docs.example/a"))).isTrue();
    }
}
