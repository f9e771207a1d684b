package dev.kcp.plugins.webfetch.html;

import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** Distinguishes a loading screen, which a script would replace, from a page that is merely short. */
final class Placeholder {
    private static final Pattern WAITING = Pattern.compile(
            "(?i)\\W*(loading|please wait|just a moment|one moment|checking your browser)\\b.{0,50}|.{1,50}(\\.\\.\\.|…)\\W*"
                    + "|.*\\b(enable|requires?|needs?|turn on|activate|without) javascript.*"
                    + "|.*javascript (is|must be|needs to be) (required|disabled|enabled|not available|turned off).*");
    private static final String MOUNT_POINTS = "#app, #root, #__next, #__nuxt, #___gatsby, app-root, [ng-app]";
    private static final String PENDING =
            "[aria-busy=true], [role=progressbar], template[id*=B:], [class*=skeleton], [class*=spinner]";

    private static final int MAX_CHARS = 500;

    /** A loading screen may have this much other text, such as the site's name or a byline. */
    private static final int MAX_OTHER_CHARS = 60;

    private static final int MAX_BARE_WORDS = 3;

    private final boolean mounted;
    private final boolean pending;

    /** Looks for the signs of a script's work, before {@link DomCleanup} removes them. */
    Placeholder(Element body) {
        mounted = body.selectFirst(MOUNT_POINTS) != null;
        pending = body.selectFirst(PENDING) != null;
    }

    boolean isAllOf(Element content, String markdown) {
        if (markdown.length() > MAX_CHARS || content.selectFirst("pre, table") != null) {
            return false;
        }
        List<String> lines = markdown.lines().filter(line -> !line.isBlank()).toList();
        int other = lines.stream()
                .filter(line -> !line.startsWith("#") && !WAITING.matcher(line).matches())
                .mapToInt(String::length)
                .sum();
        if (other > MAX_OTHER_CHARS) {
            return false;
        }
        boolean written = content.select("p, li, dd").hasText();
        boolean bare = !content.select("h1, h2").hasText() && content.text().split(" ", -1).length <= MAX_BARE_WORDS;
        return lines.stream().anyMatch(line -> WAITING.matcher(line).matches())
                || (pending && new Weights(content).of(content).prose() == 0)
                || (!written && (mounted || bare));
    }
}
