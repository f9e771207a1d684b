package dev.kcp.plugins.webfetch;

import dev.kcp.api.text.Text;
import dev.kcp.plugins.webfetch.content.Content;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** The reply to a fetch: what was stored, how the text begins, what else it holds, and how to read on. */
record Preview(ToLongFunction<String> tokens) {
    static final int MAX_TOKENS = 800;

    private static final int MAX_LIST_TOKENS = 160;
    private static final int MAX_NAME_CHARS = 120;
    private static final int MAX_CHARS = 6_000;
    private static final int MAX_ITEMS = 60;

    /** A title or address as one short line. */
    static String clip(String text) {
        return Text.oneLine(text, MAX_NAME_CHARS);
    }

    String of(FetchResult fetched, Page page) {
        String head = head(fetched);
        String crawl = list("", fetched.notes(), "\n", MAX_LIST_TOKENS)
                + list(
                        "Also fetched:\n",
                        fetched.linked().stream()
                                .map(linked -> (linked.id() == null ? "" : linked.id() + " ")
                                        + clip(linked.url())
                                        + (linked.rest() == null ? "" : " (text left out: " + linked.rest() + ")"))
                                .toList(),
                        "\n",
                        MAX_LIST_TOKENS);
        String text = page.text();
        String readOn = readOn(fetched) + leftOut(fetched, page);
        if (text.length() <= MAX_CHARS) {
            String whole = head + text.stripTrailing() + "\n" + crawl + "\n[kcp: that is "
                    + (page.rest().isEmpty() ? "the whole page." : "the main text.") + readOn;
            if (tokens.applyAsLong(whole) <= MAX_TOKENS) {
                return whole;
            }
        }
        String outline =
                page.format().equals(Content.MARKDOWN) ? list("Sections: ", headings(text), "; ", MAX_LIST_TOKENS) : "";
        return largestFitting(Math.min(text.length(), MAX_CHARS), MAX_TOKENS, chars -> {
            String shown = beginning(text, chars);
            return head + closeCodeFence(shown) + "\n" + outline + crawl + "\n[kcp: the page goes on after line "
                    + shown.lines().count() + " of " + fetched.lines() + "." + readOn;
        });
    }

    private static String head(FetchResult fetched) {
        String url = clip(fetched.url());
        return (fetched.title().equals(url) ? "" : fetched.title() + "\n") + url + " (" + fetched.source() + ")\n\n";
    }

    private static String readOn(FetchResult fetched) {
        if (fetched.id() == null) {
            return " It was not stored, because this folder is excluded; kcp fetch --print shows all of it.]";
        }
        String source = fetched.label().length() > MAX_NAME_CHARS ? "" : " with source \"" + fetched.label() + "\"";
        return " Read: kcp_read_chunks with label \"" + fetched.id() + "\", or kcp show " + fetched.id()
                + ". Search: kcp_search" + source + ".]";
    }

    /** The line that tells of the text beside the main content; empty if there is little. */
    private static String leftOut(FetchResult fetched, Page page) {
        if (page.rest().isEmpty()) {
            return "";
        }
        String where = fetched.rest() == null
                ? "It was not stored."
                : "Search covers it. Read: kcp_read_chunks with label \"" + fetched.rest() + "\", or kcp show "
                        + fetched.rest() + ".";
        return "\n[kcp: " + page.rest().length()
                + " more characters of the page, such as comments or sidebars, were left out. " + where + "]";
    }

    private String list(String name, List<String> items, String separator, int budget) {
        if (items.isEmpty()) {
            return "";
        }
        return largestFitting(Math.min(items.size(), MAX_ITEMS), budget, count -> {
            var shown = new ArrayList<>(items.subList(0, count).stream()
                    .map(item -> Text.oneLine(item, 300))
                    .toList());
            if (count < items.size()) {
                shown.add("and " + (items.size() - count) + " more");
            }
            return shown.stream().collect(Collectors.joining(separator, "\n" + name, "\n"));
        });
    }

    /** Finds by binary search the largest text that fits a budget of tokens. */
    private String largestFitting(int maxSize, int budget, IntFunction<String> text) {
        int low = 0;
        int high = maxSize;
        while (low < high) {
            int middle = (low + high + 1) / 2;
            if (tokens.applyAsLong(text.apply(middle)) <= budget) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return text.apply(low);
    }

    /** The headings of the two levels below the title. */
    private static List<String> headings(String markdown) {
        var headings = new ArrayList<String>();
        boolean inCode = false;
        for (String line : (Iterable<String>) markdown.lines()::iterator) {
            inCode ^= line.startsWith("```");
            if (!inCode && (line.startsWith("## ") || line.startsWith("### "))) {
                headings.add(Text.oneLine(line.substring(line.indexOf(' ')), 60));
            }
        }
        return headings;
    }

    /** Whole lines, unless that would lose most of what fits. */
    private static String beginning(String text, int chars) {
        int end = text.lastIndexOf('\n', chars);
        return end > chars / 2 ? text.substring(0, end).stripTrailing() : Text.truncate(text, chars) + "…";
    }

    private static String closeCodeFence(String markdown) {
        return markdown.lines().filter(line -> line.startsWith("```")).count() % 2 == 0 ? markdown : markdown + "\n```";
    }
}
