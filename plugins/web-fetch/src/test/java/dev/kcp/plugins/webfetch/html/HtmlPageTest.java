package dev.kcp.plugins.webfetch.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HtmlPageTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "sphinx",
                "mkdocs",
                "docusaurus",
                "javadoc",
                "rustdoc",
                "article",
                "issue",
                "question",
                "forum",
                "table-thread",
                "reference"
            })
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
                .isEqualTo("- [a](https://site.example/files/a%20b.txt)\n- b\n");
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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Loading…",
                "<p>Wird geladen...</p>",
                "<div>Authenticating</div>",
                "<h1>Shop</h1><div>Sign in</div>",
                "<h1>Shop</h1><p>A. Writer</p><div class=skeleton></div>",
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
    void aShortPageWithAScriptIsStillContent() {
        assertThat(markdown("<div id=root><h1>Status</h1><p>All good</p></div><script src=app.js></script>"))
                .isEqualTo("# Status\n\nAll good\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10<sup>4</sup> and 1010<sub>2</sub> | 10^4 and 1010_2
            2<sup>n + 1</sup> of H<sub>2</sub>O | 2^(n + 1) of H_(2)O
            <code>2<sup>31</sup></code> on the 1<sup>st</sup> | `2^31` on the 1st
            <math><mn>3</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math> | 3 1/2
            <math><msqrt><msubsup><mi>x</mi><mn>1</mn><mrow><mi>n</mi><mo>+</mo><mn>1</mn></mrow></msubsup></msqrt></math> | sqrt(x_1^(n+1))
            <span class=katex><math><mi>x</mi><annotation encoding=application/x-tex>x^2</annotation></math><span class=katex-html>x2</span></span> | $x^2$
            <span class=katex-html>10<span class=msupsub><span class=vlist-t><span class=vlist><span>4</span></span></span></span></span> | 10^4
            <span class=mwe-math-element><span style=display:none><math alttext=a^2><mi>a</mi></math></span><img alt=a^2 src=a.svg></span> | $a^2$
            <span class=MathJax_Preview>a2</span><script type=math/tex>a^2</script> | $a^2$
            """)
    void digitsOfAFormulaStayApart(String html, String text) {
        assertThat(markdown("<p>" + html)).isEqualTo(text + "\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<pre><span class=ln>1</span>a = 1\n<span class=ln>2</span>  2</pre>",
                "<pre><span style='user-select:none'> 9</span>a = 1\n<span style='user-select:none'>10</span>  2</pre>",
                "<pre><span class=linenos>1</span>a = 1\n<span class=linenos>2</span>  2</pre>",
                "<pre><div><span class=x1>1</span>a = 1</div><div><span class=x1>2</span>  <i>2</i></div></pre>",
                "<table><tr><td><pre>1\n2</pre><td><pre>a = 1\n  2</pre></table>",
                "<pre><code><table><tr><td class=rouge-gutter><pre>1\n2</pre><td><pre>a = 1\n  2</pre></table></code></pre>",
                "<table><tr><td class=blob-num data-line-number=1><td>a = 1<tr><td class=blob-num data-line-number=2><td>  2</table>",
                "<table><tr><td class=gutter><div>1</div><div>2</div><td><div>a = 1</div><div>  2</div></table>",
                "<div><div><span class=line-number>1</span><code>a = 1</code></div> <div><span class=line-number>2</span><code>  2</code></div></div>",
                "<div class=gutter>1<br>2</div><pre class=line-numbers>a = 1\n  2</pre>",
                "<div class=fragment><div class=line><span class=lineno>1</span>a = 1</div><div class=line><span class=lineno>2</span>  2</div></div>"
            })
    void lineNumbersAreNoPartOfTheCode(String html) {
        assertThat(markdown(html)).isEqualTo("```\na = 1\n  2\n```\n");
    }

    @Test
    void numbersThatAProgramPrintedStay() {
        assertThat(markdown("<pre class=line-numbers><span class=mi>1</span>\n<span class=mi>2</span> b</pre>"))
                .isEqualTo("```\n1\n2 b\n```\n");
    }

    @Test
    void aTabIsMatchedByItsIdAndAnEmptyOneIsNamed() {
        assertThat(markdown("""
                        <div role=tablist><button role=tab aria-controls=b>Alpine</button>
                        <button role=tab aria-controls=a>Ubuntu</button><button role=tab aria-controls=c>Windows</button></div>
                        <div id=a><p>apt</div><div id=b hidden><p>apk</div><div id=c hidden></div>"""))
                .isEqualTo("(Tabs whose text is not in the page: Windows)\n\n**Ubuntu**\n\napt\n\n**Alpine**\n\napk\n");
    }

    @Test
    void streamedPartsTakeThePlaceOfTheirFallbacks() {
        assertThat(markdown("""
                        <main><h1>Tides</h1><!--$?--><template id=B:0></template><p>Wait</p><!--/$--><p>End</p></main>
                        <div hidden id=S:0><p>High</p><template id=P:1></template></div><div hidden id=S:1><p>Low</p></div>""")).isEqualTo("# Tides\n\nHigh\n\nLow\n\nEnd\n");
    }

    @Test
    void hiddenTextIsReadOnlyWhereItIsTheBody() {
        String text = "<p>The tide turns twice a day, and the ferry waits for it.</p>".repeat(9);
        assertThat(markdown("<main><h1>Tides</h1></main><div hidden>" + text + "</div>"))
                .contains("The tide turns");
        assertThat(markdown(text + "<div hidden>" + text.replace("tide", "wind") + "</div>"))
                .doesNotContain("wind");
    }

    @Test
    void whatAnArticleLeavesOutIsItsRest() throws IOException {
        assertThat(HtmlPage.of(Jsoup.parse(resource("article.html"))).rest())
                .contains("whether bicycles are allowed", "Our newsletter")
                .doesNotContain("will sail again");
        assertThat(HtmlPage.of(Jsoup.parse(resource("mkdocs.html"))).rest()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://docs.example/a", "https://site.example/ferry/issues/7"})
    void anAddressCanTellThatAllOfAPageIsContent(String url) throws IOException {
        assertThat(HtmlPage.of(Jsoup.parse(resource("article.html"), url)).markdown())
                .contains("whether bicycles are allowed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<main><div>TEXT</div><div class=timeline-comment><p>Same here</p></div></main>",
                "<div class='post odd'>TEXT</div><hr><div class='post even'><p>Same here</p></div>",
                "<main>TEXT<h2>Notes</h2><aside><p>Same here</p></aside></main>"
            })
    void shortPartsOfAThreadOrAGuideStay(String html) {
        assertThat(markdown(html.replace(
                        "TEXT", "<p>The tide turns twice a day, and the ferry waits for it.</p>".repeat(9))))
                .contains("The tide turns", "Same here");
    }

    @Test
    void teasersBesideAnArticleAreNoPartOfIt() {
        String teaser =
                "<li><a href=/b>The bridge that nobody wanted</a> It was planned for years, and then the money ran out.";
        String story = "<p>The night ferry will sail again from May, the harbour office said on Monday.</p>";
        assertThat(markdown("<ul>" + teaser.repeat(8) + "</ul><div>" + story.repeat(5) + "</div>"))
                .contains("night ferry")
                .doesNotContain("bridge");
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

    @Test
    void aFoldedSectionAndAnIconThatIsACellsValueAreRead() {
        assertThat(markdown("""
                <main><h1>Options</h1><p>These are the options.</p>
                <details><summary>More</summary><div style="display:none;height:0"><p>The folded text.</p></div></details>
                <table><tr><th>Name<th>Supported<tr><td>grid<td><svg aria-label=Yes><title>Yes</title></svg></table></main>""")).contains("The folded text.", "| grid | Yes |");
    }

    private static String markdown(String html) {
        // The address says nothing of the page's kind, so that its markup has to.
        Document page = Jsoup.parse(html, "https://site.example/");
        if (page.selectFirst("base") == null) {
            page.setBaseUri("https://docs.example/v2/guide/page.html");
        }
        return HtmlPage.of(page).markdown();
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = HtmlPageTest.class.getResourceAsStream("/layouts/" + name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
