package dev.kcp.plugins.webfetch.content;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kcp.plugins.webfetch.net.Deadline;
import dev.kcp.plugins.webfetch.net.Hop;
import dev.kcp.plugins.webfetch.net.HttpResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContentReaderTest {
    @Test
    void aDeclaredCharsetIsUsed() {
        byte[] chinese = "<meta http-equiv=Content-Type content='text/html; charset=gb2312'><p>安装指南"
                .getBytes(Charset.forName("GB2312"));
        assertThat(read("/", "text/html", chinese).text()).isEqualTo("安装指南\n");
        assertThat(read("/", "Text/HTML; charset=\"ISO-8859-1\"", "<p>größe".getBytes(ISO_8859_1))
                        .text())
                .isEqualTo("größe\n");
        assertThat(read("/", "text/plain; charset=latin1", "größe".getBytes(ISO_8859_1))
                        .text())
                .isEqualTo("größe");
    }

    @ParameterizedTest
    @CsvSource({
        "gb2312, GBK, 镕炉",
        "GBK, GB18030, 𠀀",
        "iso-8859-1, windows-1252, “5 €”",
        "ascii, windows-1252, größe",
        "latin5, windows-1254, ğ€",
        "shift_jis, windows-31j, ①髙",
        "euc-kr, x-windows-949, 똠",
        "tis-620, x-windows-874, ก…",
        "no-such, UTF-8, größe"
    })
    void aLabelMeansWhatItDoesInBrowsers(String label, String charset, String text) {
        Charset real = Charset.forName(charset);
        assertThat(read("/", "text/plain; charset=" + label, text.getBytes(real))
                        .text())
                .isEqualTo(text);
        assertThat(read("/", "text/html; charset=" + label, text.getBytes(real)).text())
                .isEqualTo(text + "\n");
        assertThat(read("/", "text/html", ("<meta charset=' " + label + "'>" + text).getBytes(real))
                        .text())
                .isEqualTo(text + "\n");
    }

    @ParameterizedTest
    @CsvSource({
        "text/html; charset=latin1, '\uFEFF<p>', UTF-8",
        "text/html; charset=utf-8, '\uFEFF<p>', UTF-16BE",
        "text/html; charset=utf-16, <p>, UTF-16LE",
        "text/html, <meta charset=utf-16>, UTF-8",
        "text/html; charset=utf-8, <meta charset=latin1>, UTF-8",
        "text/html; charset=no-such, <meta charset=latin1>, windows-1252",
        "text/html, <!-- <meta charset=latin1> -->, UTF-8"
    })
    void theByteOrderMarkComesFirstThenTheHeaderThenTheMarkup(String type, String start, String charset) {
        assertThat(read("/", type, (start + "größe").getBytes(Charset.forName(charset)))
                        .text())
                .isEqualTo("größe\n");
    }

    @Test
    void aCharsetWithoutADecoderIsNamed() {
        assertThatThrownBy(() -> read("/", "text/plain; charset=latin6", "größe".getBytes(ISO_8859_1)))
                .hasMessageContaining("iso-8859-10");
    }

    @Test
    void markdownIsKnownByItsNameAndLosesOnlyItsByteOrderMarkAndCarriageReturns() {
        assertThat(read("/README.md", "text/plain", "\uFEFF# Ferry\r\n\r\n<b>x</b>\r\n".getBytes(UTF_8)))
                .isEqualTo(new Content("Ferry", "# Ferry\n\n<b>x</b>\n", Content.MARKDOWN));
    }

    @Test
    void longJsonIsBrokenIntoLinesOutsideItsStrings() {
        String value = "\"" + "a,{\\\"".repeat(50) + "\\\\\"";
        assertThat(read("/", "application/ld+json", ("{\"k\":[" + value + ",1.10]}").getBytes(UTF_8))
                        .text())
                .isEqualTo("{\n \"k\":[\n  " + value + ",\n  1.10\n ]\n}");
    }

    @Test
    void whatHasNoTextIsRefusedWithItsCause() throws IOException {
        assertThatThrownBy(() -> read("/", "image/png", new byte[9])).hasMessageContaining("image/png");
        assertThatThrownBy(() -> read("/", "", new byte[9])).hasMessageContaining("binary");
        assertThatThrownBy(() -> read("/", "text/plain", " \n".getBytes(UTF_8)))
                .hasMessageContaining("no readable text");
        assertThatThrownBy(() -> read("/", "application/pdf", "%PDF-1.4 torn".getBytes(UTF_8)))
                .hasMessageContaining("damaged");
        var blank = new ByteArrayOutputStream();
        try (var document = new PDDocument()) {
            document.addPage(new PDPage());
            document.save(blank);
        }
        assertThatThrownBy(() -> read("/", "", blank.toByteArray())).hasMessageContaining("scan");
    }

    private static Content read(String path, String type, byte[] body) {
        HttpUrl url = HttpUrl.get("https://docs.example" + path);
        return ContentReader.of(
                new HttpResponse(url, 200, Headers.of("Content-Type", type), body, new Hop(url.toString(), List.of())),
                Deadline.in(600));
    }
}
