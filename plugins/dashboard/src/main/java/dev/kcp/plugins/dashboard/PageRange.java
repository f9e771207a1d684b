package dev.kcp.plugins.dashboard;

import java.util.stream.IntStream;

/** One page of items that are numbered from 1, such as the lines of a text. There is always at least one page. */
record PageRange(int page, int pages, int first, int last) {
    /** Returns the page that holds an item, or the last page if there is no such item. */
    static PageRange containing(int item, int total, int size) {
        int pages = Math.max(1, Math.ceilDiv(total, size));
        int page = Math.min(pages, Math.ceilDiv(item, size));
        return new PageRange(page, pages, (page - 1) * size + 1, Math.min(total, page * size));
    }

    IntStream numbers() {
        return IntStream.rangeClosed(first, last);
    }
}
