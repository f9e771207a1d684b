package dev.kcp.runtime.base;

import com.fasterxml.jackson.core.StreamReadConstraints;

/** How much JSON the clients and the daemon read. A tree of small values takes thirty times the room of its text. */
public final class JsonLimits {
    /** The largest payload or output that kcp works on. Anything larger passes through untouched. */
    public static final int MAX_BYTES = 128 << 20;

    /** What a user is told of JSON that is past them. */
    public static final String WORDS = "too large; JSON may have 128 MB, 1,000 levels and two million tokens";

    public static final StreamReadConstraints CONSTRAINTS = StreamReadConstraints.builder()
            .maxStringLength(MAX_BYTES)
            .maxTokenCount(2_000_000)
            .build();

    private JsonLimits() {}
}
