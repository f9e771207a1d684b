package dev.kcp.api.search;

/**
 * A {@link dev.kcp.api.service.Service} that turns text into a vector for search by meaning. The first provider in the
 * order of {@linkplain dev.kcp.api.Plugin precedence} is used. It is called from several threads at once.
 *
 * @apiNote Stable.
 * @since 1.0
 */
public interface Embedder {
    /** Names the model. Vectors are kept under this name, so change it whenever they would come out differently. */
    String model();

    /** A vector of the same size for every text, at most 4,096 numbers. Texts are compared by the angle between theirs. */
    float[] embed(String text) throws Exception;

    /**
     * The vector of a query, where {@link #embed} gives that of a passage. A model that wants a prefix for each overrides it.
     *
     * @since 1.1
     */
    default float[] embedQuery(String query) throws Exception {
        return embed(query);
    }

    /**
     * Where this model's cosines lie.
     *
     * @since 1.1
     */
    default Thresholds thresholds() {
        return Thresholds.STANDARD;
    }

    /**
     * Two cosines between a query and a passage, by which kcp converts a model's scale to its own.
     *
     * @param unrelated what unrelated texts seldom reach
     * @param related from where on both are surely about one thing
     * @apiNote Experimental.
     * @since 1.1
     */
    record Thresholds(double unrelated, double related) {
        /** kcp's own scale, which is that of all-MiniLM-L6-v2. */
        public static final Thresholds STANDARD = new Thresholds(0.12, 0.4);

        /** Refuses thresholds that are not in ascending order. */
        public Thresholds {
            if (!(unrelated < related)) {
                throw new IllegalArgumentException("unrelated must be less than related");
            }
        }

        /** A cosine of this model on the {@link #STANDARD} scale. */
        public double standardize(double cosine) {
            return STANDARD.unrelated
                    + (cosine - unrelated) * (STANDARD.related - STANDARD.unrelated) / (related - unrelated);
        }
    }
}
