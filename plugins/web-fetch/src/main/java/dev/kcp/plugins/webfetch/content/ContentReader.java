package dev.kcp.plugins.webfetch.content;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kcp.plugins.webfetch.html.HtmlPage;
import dev.kcp.plugins.webfetch.net.Deadline;
import dev.kcp.plugins.webfetch.net.FetchException;
import dev.kcp.plugins.webfetch.net.HttpResponse;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;

/** Reads a response according to its type. */
public final class ContentReader {
    private static final int MAX_TAGS = 1_000_000;

    /** A page with more text than this is worth reading, even if it forwards. */
    private static final int MAX_FORWARDING_CHARS = 500;

    private static final Pattern TEXTUAL =
            Pattern.compile("text/.*|application/(.*[-+])?(xml|yaml|toml|javascript|ndjson|sh|sql)");
    private static final Pattern UNTYPED = Pattern.compile("|(application|binary)/octet-stream");
    private static final Pattern HTML_START = Pattern.compile("(?i)[^<\\w]*<(!doctype html|html|head|body)");
    private static final Pattern MARKDOWN_FILE = Pattern.compile("(?i).*\\.(md|mdx|markdown)|.*/llms(-full)?\\.txt");
    private static final Pattern HEADING = Pattern.compile("(?m)^# +(\\S.*)");

    private ContentReader() {}

    /** Returns the text or the address that the page forwards to, and throws a {@link FetchException} if it has neither. */
    public static Content of(HttpResponse response, Deadline deadline) {
        Content content = read(response, deadline);
        if (content.text().isBlank() && content.forward().isEmpty()) {
            throw new FetchException("no readable text was found");
        }
        return content;
    }

    private static Content read(HttpResponse response, Deadline deadline) {
        String type =
                response.type().map(full -> full.type() + "/" + full.subtype()).orElse("");
        String start = new String(response.bytes(), 0, Math.min(response.bytes().length, 512), ISO_8859_1);
        boolean untyped = UNTYPED.matcher(type).matches();
        if (type.equals("application/pdf") || start.startsWith("%PDF-")) {
            return PdfReader.read(response.bytes(), deadline);
        }
        if (type.equals("text/html")
                || type.equals("application/xhtml+xml")
                || (untyped && HTML_START.matcher(start).lookingAt())) {
            return html(response);
        }
        if (type.endsWith("/json") || type.endsWith("+json")) {
            return new Content("", JsonLayout.of(lines(response)), Content.TEXT);
        }
        if (!TEXTUAL.matcher(type).matches() && (!untyped || start.contains("\0"))) {
            throw new FetchException(
                    "it is " + (untyped ? "binary data" : type) + "; kcp reads HTML, text, Markdown, JSON and PDF");
        }
        String text = lines(response);
        if (type.endsWith("markdown")
                || MARKDOWN_FILE.matcher(response.url().encodedPath()).matches()) {
            String title = HEADING.matcher(text)
                    .results()
                    .map(found -> found.group(1))
                    .findFirst()
                    .orElse("");
            return new Content(title, text, Content.MARKDOWN);
        }
        return new Content("", text, Content.TEXT);
    }

    private static String lines(HttpResponse response) {
        return BodyDecoder.text(response).replace("\r\n", "\n");
    }

    private static Content html(HttpResponse response) {
        byte[] bytes = response.bytes();
        if (IntStream.range(0, bytes.length).filter(i -> bytes[i] == '<').count() > MAX_TAGS) {
            throw new FetchException("it has over a million tags");
        }
        HtmlPage page = HtmlPage.of(
                Jsoup.parse(BodyDecoder.html(response), response.url().toString()));
        Optional<String> forward = page.forward().filter(_ -> page.markdown().length() < MAX_FORWARDING_CHARS);
        if (page.markdown().isBlank() && page.scripted() && forward.isEmpty()) {
            throw new FetchException(
                    "no readable text was found; the page seems to need JavaScript, which kcp does not run");
        }
        return new Content(page.title(), page.markdown(), page.rest(), Content.MARKDOWN, page.links(), forward);
    }
}
