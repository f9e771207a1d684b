package dev.kcp.runtime.pipeline.savings;

/** How many characters make a token in one context. It is measured where much new text came between two requests. */
final class TokenRatio {
    private static final int MIN_SAMPLE_CHARS = 6_000;

    /** Tool results lie between these. */
    private static final double MIN = 2.2;

    private static final double MAX = 4;

    /** Until there are samples, the ratio is that of this made-up one. */
    private double chars = MIN_SAMPLE_CHARS;

    private double tokens = MIN_SAMPLE_CHARS / 3.0;

    /** A sample far out of range held an image or followed a compaction, and is left out. */
    void measure(long newChars, long newTokens) {
        if (newChars >= MIN_SAMPLE_CHARS && newTokens > newChars / (2 * MAX) && newTokens < newChars / (MIN / 1.5)) {
            chars += newChars;
            tokens += newTokens;
        }
    }

    double tokensOf(long characters) {
        return characters / Math.clamp(chars / tokens, MIN, MAX);
    }
}
