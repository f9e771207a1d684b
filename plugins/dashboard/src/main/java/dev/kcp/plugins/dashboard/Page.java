package dev.kcp.plugins.dashboard;

import java.util.List;

/** A part of a list whose length is not known, and whether more follows. */
record Page<T>(List<T> items, boolean more) {
    /** Takes the items from the page's first on, with at least one beyond its last if there is any. */
    static <T> Page<T> of(List<T> items, int size) {
        return new Page<>(items.stream().limit(size).toList(), items.size() > size);
    }
}
