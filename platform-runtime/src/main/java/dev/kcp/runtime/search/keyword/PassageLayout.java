package dev.kcp.runtime.search.keyword;

import dev.kcp.api.search.IndexStore;
import java.nio.ByteBuffer;

/** Where a document's passages lie and how many words each has, as the column {@code entries.passages} holds it. */
record PassageLayout(ByteBuffer bytes) {
    static final int SIZE = 4 * Integer.BYTES;

    static PassageLayout of(byte[] stored) {
        return new PassageLayout(ByteBuffer.wrap(stored));
    }

    static PassageLayout forPassages(int count) {
        return new PassageLayout(ByteBuffer.allocate(count * SIZE));
    }

    void add(IndexStore.Passage passage, int words) {
        bytes.putInt(passage.start())
                .putInt(passage.end())
                .putInt(passage.heading())
                .putInt(2 * words + (passage.code() ? 1 : 0));
    }

    int count() {
        return bytes.capacity() / SIZE;
    }

    IndexStore.Passage passage(int n) {
        return new IndexStore.Passage(
                bytes.getInt(n * SIZE),
                bytes.getInt(n * SIZE + Integer.BYTES),
                bytes.getInt(n * SIZE + 2 * Integer.BYTES),
                isCode(n));
    }

    int words(int n) {
        return bytes.getInt(n * SIZE + 3 * Integer.BYTES) / 2;
    }

    boolean isCode(int n) {
        return bytes.getInt(n * SIZE + 3 * Integer.BYTES) % 2 == 1;
    }
}
