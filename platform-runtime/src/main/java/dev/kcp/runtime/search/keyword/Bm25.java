package dev.kcp.runtime.search.keyword;

/** The two factors of Okapi BM25, as in Lucene's {@code BM25Similarity} and with its defaults. */
final class Bm25 {
    /** How soon repeats of a term stop adding to the score. */
    private static final double K1 = 1.2;

    /** How much a long text is discounted, from 0 to 1. */
    private static final double B = 0.75;

    private Bm25() {}

    /** The inverse document frequency. It is never negative. */
    static double idf(double docFreq, double docCount) {
        return Math.log(1 + (Math.max(0, docCount - docFreq) + 0.5) / (docFreq + 0.5));
    }

    /** The saturating term frequency. The length is relative to the average one. */
    static double tfNorm(int freq, double relativeLength) {
        return freq == 0 ? 0 : freq * (K1 + 1) / (freq + K1 * (1 - B + B * relativeLength));
    }
}
