package dev.kcp.plugins.dashboard;

import java.util.List;

/** A part of a list, and whether more follows. */
record Page<T>(List<T> items, boolean more) {
    /** Takes the items from the page's first on, with at least one beyond its last if there is any. */
    static <T> Page<T> of(List<T> fromItsFirst, int size) {
        return new Page<>(fromItsFirst.stream().limit(size).toList(), fromItsFirst.size() > size);
    }
}
