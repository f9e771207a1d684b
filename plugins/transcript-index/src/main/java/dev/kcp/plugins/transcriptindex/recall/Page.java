package dev.kcp.plugins.transcriptindex.recall;

import dev.kcp.api.tool.Reply;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** A part of a list. It is shortened until its text is of a size that the client shows whole. */
record Page(int offset, int limit) {
    private static final int MAX_CHARS = 20_000;

    /** How many items to fetch, from the first: one more than is shown tells whether more follow. */
    int reach() {
        return offset + limit + 1;
    }

    <T> Reply of(List<T> fromTheFirst, Function<T, String> describe, String ifEmpty) {
        List<T> items = fromTheFirst.stream().skip(offset).limit(limit).toList();
        var text = new StringJoiner("\n").setEmptyValue(offset > 0 ? "No more." : ifEmpty);
        int shown = 0;
        while (shown < items.size() && (shown == 0 || text.length() < MAX_CHARS)) {
            text.add(describe.apply(items.get(shown++)));
        }
        if (offset + shown < fromTheFirst.size()) {
            text.add("[kcp: more follow, from offset " + (offset + shown) + "]");
        }
        return new Reply(text.toString(), items);
    }
}
