package dev.kcp.runtime.search.keyword;

import dev.kcp.api.search.IndexStore;
import dev.kcp.api.search.Role;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** Where a document's passages lie and how many words each has, as the column {@code entries.passages} holds it. */
record PassageLayout(ByteBuffer bytes) {
    static final int SIZE = 4 * Integer.BYTES;

    /** The fourth number holds a role's place in this list from {@link #ROLE_SHIFT} on. This is a stored format. */
    private static final List<Role> ROLES =
            List.of(Role.TEXT, Role.PROMPT, Role.ANSWER, Role.COMMAND, Role.OUTPUT, Role.REWOUND, Role.PINNED);

    private static final int ROLE_SHIFT = 28;
    private static final int MAX_WORDS = (1 << (ROLE_SHIFT - 1)) - 1;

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
                .putInt((ROLES.indexOf(passage.role()) << ROLE_SHIFT)
                        + 2 * Math.min(words, MAX_WORDS)
                        + (passage.code() ? 1 : 0));
    }

    int count() {
        return bytes.capacity() / SIZE;
    }

    IndexStore.Passage passage(int n) {
        return new IndexStore.Passage(
                bytes.getInt(n * SIZE),
                bytes.getInt(n * SIZE + Integer.BYTES),
                bytes.getInt(n * SIZE + 2 * Integer.BYTES),
                isCode(n),
                role(n));
    }

    Role role(int n) {
        return ROLES.get(bytes.getInt(n * SIZE + 3 * Integer.BYTES) >>> ROLE_SHIFT);
    }

    int words(int n) {
        return (bytes.getInt(n * SIZE + 3 * Integer.BYTES) / 2) & MAX_WORDS;
    }

    boolean isCode(int n) {
        return bytes.getInt(n * SIZE + 3 * Integer.BYTES) % 2 == 1;
    }

    /** The number of the passage that starts there; negative if none does. */
    int indexOf(int start) {
        return IntStream.range(0, count())
                .filter(n -> bytes.getInt(n * SIZE) == start)
                .findFirst()
                .orElse(-1);
    }
}
