package dev.kcp.runtime.search.keyword;

/** The passages in a scope that answer a term query, by ascending key, with how often each does. */
final class Postings {
    final TermQuery termQuery;
    final int[] keys;
    final int[] counts;
    final DocumentCatalog.Item[] items;
    final int size;

    /** The share of the scope's passages that answer, where only some of them were read; else 0. */
    final double estimate;

    /** Takes ascending keys, each as often as its passage answers. */
    Postings(TermQuery termQuery, int[] found, FilteredDocuments scope, double estimate) {
        this.termQuery = termQuery;
        this.estimate = estimate;
        keys = new int[found.length];
        counts = new int[found.length];
        items = new DocumentCatalog.Item[found.length];
        int kept = 0;
        DocumentCatalog.Item item = null;
        for (int key : found) {
            if (kept > 0 && keys[kept - 1] == key) {
                counts[kept - 1]++;
                continue;
            }
            item = item != null && key < item.key + item.lengths.length ? item : scope.itemOf(key);
            if (item != null && scope.takes(key)) {
                keys[kept] = key;
                counts[kept] = 1;
                items[kept++] = item;
            }
        }
        size = kept;
    }

    boolean isEmpty() {
        return size == 0;
    }
}
