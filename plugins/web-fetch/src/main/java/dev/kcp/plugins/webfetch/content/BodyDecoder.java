package dev.kcp.plugins.webfetch.content;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kcp.plugins.webfetch.net.FetchException;
import dev.kcp.plugins.webfetch.net.HttpResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.MediaType;
import okhttp3.ResponseBody;
import org.htmlunit.cyberneko.xerces.util.StandardEncodingTranslator;
import org.jsoup.Jsoup;

/** Turns a body into text. Charset labels mean what the WHATWG Encoding Standard says, and unknown ones are ignored. */
public final class BodyDecoder {
    private static final Pattern CHARSET = Pattern.compile("(?i)charset\\s*=\\s*[\"']?\\s*([^\\s\"';]+)");
    private static final Pattern XML_ENCODING = Pattern.compile("\\A<\\?xml[^>]*encoding\\s*=\\s*[\"']([^\"']+)");

    /** Browsers obey a {@code meta} element anywhere in the head, which may begin with long scripts. */
    private static final int MAX_HEAD_BYTES = 64 * 1024;

    private BodyDecoder() {}

    /** The body in the charset of its byte-order mark or its header, or else UTF-8. */
    public static String text(HttpResponse response) {
        return decode(response.bytes(), inHeader(response).orElse(UTF_8.name()));
    }

    /** The body in the charset of its byte-order mark, its header or its markup, or else UTF-8. */
    static String html(HttpResponse response) {
        return decode(
                response.bytes(),
                inHeader(response).or(() -> inMarkup(response.bytes())).orElse(UTF_8.name()));
    }

    private static Optional<String> inHeader(HttpResponse response) {
        return label(CHARSET, response.header("Content-Type")).flatMap(BodyDecoder::encoding);
    }

    /** A declaration that could be read as ASCII is not in UTF-16, whatever it says. */
    private static Optional<String> inMarkup(byte[] body) {
        String head = new String(body, 0, Math.min(body.length, MAX_HEAD_BYTES), ISO_8859_1);
        Stream<String> labels = Jsoup.parse(head).select("meta[charset], meta[http-equiv=content-type]").stream()
                .flatMap(meta -> meta.hasAttr("charset")
                        ? Stream.of(meta.attr("charset"))
                        : label(CHARSET, meta.attr("content")).stream());
        return Stream.concat(labels, label(XML_ENCODING, head).stream())
                .flatMap(label -> encoding(label).stream())
                .map(name -> name.startsWith("utf-16") ? UTF_8.name() : name)
                .findFirst();
    }

    private static Optional<String> label(Pattern pattern, String text) {
        Matcher found = pattern.matcher(text);
        return found.find() ? Optional.of(found.group(1)) : Optional.empty();
    }

    /** The standard reads GBK with the decoder of GB18030, which contains it. */
    private static Optional<String> encoding(String label) {
        return Optional.ofNullable(StandardEncodingTranslator.INSTANCE.encodingNameFromLabel(label.strip()))
                .map(name -> name.equals("gbk") ? "gb18030" : name);
    }

    /** OkHttp lets a byte-order mark win over the charset that it is given. */
    private static String decode(byte[] body, String encoding) {
        try (ResponseBody content = ResponseBody.create(body, MediaType.get("text/plain; charset=" + encoding))) {
            String text = content.string();
            if (!Charset.isSupported(encoding) && (text.indexOf('\uFFFD') >= 0 || text.indexOf('\u001b') >= 0)) {
                throw new FetchException("it is in a charset that kcp cannot read (" + encoding + ")");
            }
            return text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
