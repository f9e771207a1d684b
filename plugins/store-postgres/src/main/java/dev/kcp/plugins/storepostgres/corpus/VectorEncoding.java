package dev.kcp.plugins.storepostgres.corpus;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The forms in which a vector goes to the server. */
final class VectorEncoding {
    private static final int BITS = 512;

    private VectorEncoding() {}

    /** The signs of the vector's components, folded to the size that all models share. */
    static String bits(float[] vector) {
        var sums = new double[BITS];
        for (int n = 0; n < vector.length; n++) {
            sums[n % BITS] += vector[n];
        }
        return Arrays.stream(sums).mapToObj(sum -> sum > 0 ? "1" : "0").collect(Collectors.joining());
    }

    /** The vector scaled to length 1, so that a dot product is a cosine. */
    static String unit(float[] vector) {
        double length = Math.sqrt(IntStream.range(0, vector.length)
                .mapToDouble(n -> (double) vector[n] * vector[n])
                .sum());
        return IntStream.range(0, vector.length)
                .mapToObj(n -> Float.toString(length > 0 ? (float) (vector[n] / length) : 0))
                .collect(Collectors.joining(",", "[", "]"));
    }
}
