package dev.kcp.api.tool;

import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * Selects one page of a list for a tool's reply, and tells the reader where the next page begins.
 *
 * <pre>{@code
 * var paging = new Paging(arguments.offset(), arguments.limit());
 * return paging.reply(search.find(query.limit(paging.fetchSize())), Hit::title, "No hits.");
 * }</pre>
 *
 * @param offset how many items to skip
 * @param limit the most items on the page
 * @apiNote Experimental.
 * @since 1.1
 */
public record Paging(int offset, int limit) {
    private static final int MAX_CHARS = 20_000;

    /** How many items to fetch from the start of the list. The one after the page shows that more follow. */
    public int fetchSize() {
        return offset + limit + 1;
    }

    /** The items of this page, taken from the start of a list. */
    public <T> List<T> page(List<T> fetched) {
        return fetched.stream().skip(offset).limit(limit).toList();
    }

    /**
     * A reply whose data is the page. Its text describes one item after another, and stops early once it has 20,000
     * characters, so that the client shows it whole.
     *
     * @param fetched the first {@link #fetchSize} items of the list, or all if there are fewer
     * @param describe gives the text of one item
     * @param ifEmpty the text for an empty list
     */
    public <T> Reply reply(List<T> fetched, Function<T, String> describe, String ifEmpty) {
        List<T> items = page(fetched);
        var text = new StringJoiner("\n").setEmptyValue(offset > 0 ? "No more." : ifEmpty);
        int shown = 0;
        while (shown < items.size() && text.length() < MAX_CHARS) {
            text.add(describe.apply(items.get(shown++)));
        }
        if (offset + shown < fetched.size()) {
            text.add(footer("more", offset + shown));
        }
        return new Reply(text.toString(), items);
    }

    /**
     * A {@linkplain #reply(List, Function, String) reply} with a view for terminals.
     *
     * @param view lays out the items of the page; not called if there are none
     */
    public <T> Reply reply(
            List<T> fetched, Function<T, String> describe, String ifEmpty, Function<List<T>, View> view) {
        Reply reply = reply(fetched, describe, ifEmpty);
        List<T> items = page(fetched);
        if (items.isEmpty()) {
            return reply;
        }
        int next = offset + items.size();
        return next < fetched.size()
                ? reply.shownAs(view.apply(items), new View.Note("For more, add --offset " + next))
                : reply.shownAs(view.apply(items));
    }

    /**
     * The line that ends a page, such as {@code [kcp: more hits follow, from offset 10]}.
     *
     * @param rest names what follows, such as {@code more hits}
     * @param nextOffset the offset of the next page
     */
    public static String footer(String rest, long nextOffset) {
        return "[kcp: " + rest + " follow, from offset " + nextOffset + "]";
    }
}
