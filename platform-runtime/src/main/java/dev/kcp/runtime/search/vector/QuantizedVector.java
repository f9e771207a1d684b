package dev.kcp.runtime.search.vector;

import java.nio.ByteBuffer;

/** A vector of length 1 in a byte for each dimension, as the column {@code vectors.vector} holds it. */
final class QuantizedVector {
    private static final int MAX_DIMENSIONS = 4_096;

    private QuantizedVector() {}

    static byte[] of(float[] vector) {
        float[] unit = unit(vector);
        float largest = Float.MIN_NORMAL;
        for (float value : unit) {
            largest = Math.max(largest, Math.abs(value));
        }
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES + unit.length).putFloat(largest / Byte.MAX_VALUE);
        for (float value : unit) {
            bytes.put((byte) Math.round(value / largest * Byte.MAX_VALUE));
        }
        return bytes.array();
    }

    static float[] unpack(byte[] packed) {
        float scale = ByteBuffer.wrap(packed).getFloat();
        var vector = new float[packed.length - Float.BYTES];
        for (int n = 0; n < vector.length; n++) {
            vector[n] = scale * packed[Float.BYTES + n];
        }
        return vector;
    }

    /** Takes a vector of length 1. */
    static double cosine(float[] unit, byte[] packed) {
        float sum = 0;
        for (int n = 0; n < unit.length; n++) {
            sum += unit[n] * packed[Float.BYTES + n];
        }
        return sum * ByteBuffer.wrap(packed).getFloat();
    }

    /** In the same direction with length 1, or all zeros. */
    static float[] unit(float[] vector) {
        double squares = 0;
        for (float value : vector) {
            squares += (double) value * value;
        }
        if (vector.length == 0 || vector.length > MAX_DIMENSIONS || !Double.isFinite(squares)) {
            throw new IllegalArgumentException("a vector has 1 to " + MAX_DIMENSIONS + " finite numbers");
        }
        var unit = new float[vector.length];
        for (int n = 0; n < unit.length && squares > 0; n++) {
            unit[n] = (float) (vector[n] / Math.sqrt(squares));
        }
        return unit;
    }
}
