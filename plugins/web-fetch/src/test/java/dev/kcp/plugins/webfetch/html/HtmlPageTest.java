package dev.kcp.plugins.webfetch.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HtmlPageTest {
    @ParameterizedTest
    @ValueSource(strings = {"sphinx", "mkdocs", "docusaurus", "javadoc", "rustdoc", "article"})
    void aLayoutGivesItsContentAndNothingElse(String layout) throws IOException {
        String html = resource(layout + ".html");
        assertThat(markdown(html)).isEqualTo(resource(layout + ".md"));
        assertThat(markdown(html.replace("\n", "\r\n"))).isEqualTo(resource(layout + ".md"));
    }

    @Test
    void aPageWithoutRegionsKeepsAllItsCodeAndLosesItsMenu() {
        assertThat(
                        markdown(
                                "<div class=menu><a href=/>Home</a></div><h1>Use</h1><div><pre>a</pre></div><div class=share><pre>b</pre></div>"))
                .isEqualTo("# Use\n\n```\na\n```\n\n```\nb\n```\n");
    }

    @Test
    void aListOfLinksIsTheContentOfAnIndex() {
        assertThat(
                        markdown(
                                "<base href=/files/><nav>Menu</nav><ul><li><a href='a b.txt'>a</a><li><a href=javascript:go()>b</a></ul>"))
                .isEqualTo("- [a](https://docs.example/files/a%20b.txt)\n- b\n");
    }

    @Test
    void textThatLooksLikeAHeadingOrAFenceStaysText() {
        assertThat(markdown("<p># one<br>```</p><p>snake_case <code>a`b</code></p>"))
                .isEqualTo("\\# one\n\\```\n\nsnake_case `` a`b ``\n");
    }

    @Test
    void aButtonInASentenceIsAWordOfIt() {
        assertThat(markdown("<p>Click <button>Save</button> to go on.</p><p><button>Copy</button></p>"))
                .isEqualTo("Click Save to go on.\n");
    }

    @Test
    void aFormulaIsWrittenOnceAsItsSource() {
        assertThat(
                        markdown(
                                "<p><math><mi>x</mi><annotation encoding=application/x-tex>x^2</annotation></math><span class=katex-html>x2</span>"))
                .isEqualTo("$x^2$\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Loading…",
                "<noscript>Turn it on</noscript>",
                "You need to enable JavaScript to run this app.",
                "<nav><a href=/>Home</a></nav><footer>Copyright Acme</footer>",
                "<div class=cookie-banner>We use cookies. Please accept them.</div>"
            })
    void aPlaceholderForAScriptIsNoContent(String placeholder) {
        assertThat(markdown("<title>App</title><div id=root>" + placeholder + "</div><script src=app.js></script>"))
                .isEmpty();
    }

    @Test
    void aWholePageForReadersWithoutScriptsIsRead() {
        assertThat(markdown("<div id=root></div><noscript><p>" + "The answer is in the second post. ".repeat(20)
                        + "</p></noscript>"))
                .startsWith("The answer is in the second post.");
    }

    @Test
    void deepNestingNeitherOverflowsNorMultipliesTheText() {
        assertThat(markdown("<blockquote><b>".repeat(5_000) + "deep"))
                .contains("deep")
                .hasSizeLessThan(100);
    }

    @Test
    void linksThatGrowWithoutBoundAreRefused() {
        String html = "<base href=/" + "x".repeat(1_900) + "/>" + "<a href=y>y</a> ".repeat(11_000);
        assertThatThrownBy(() -> markdown(html)).hasMessageContaining("20 million characters");
    }

    private static String markdown(String html) {
        return HtmlPage.of(Jsoup.parse(html, "https://docs.example/v2/guide/page.html"))
                .markdown();
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = HtmlPageTest.class.getResourceAsStream("/layouts/" + name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
