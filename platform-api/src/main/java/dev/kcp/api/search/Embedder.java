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
}
