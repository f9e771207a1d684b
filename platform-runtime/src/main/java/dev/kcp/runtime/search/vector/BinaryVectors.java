package dev.kcp.runtime.search.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * One bit for each dimension of each passage's vector, which is enough to pick the few hundred that are worth reading
 * in full. The bit says on which side of a centre the vector lies. With r for the vector less the centre c, its product
 * with a query q is q·c + c·r + (q − c)·r: the first is the same for all, the second is kept, and the third is
 * estimated from r's signs and size. For one thread at a time.
 */
final class BinaryVectors {
    /** So many times the wanted number are picked by counting equal bits, before the finer estimate. */
    private static final int ROUGH = 12;

    private final float[] centre;
    private final int words;
    /** By word and then by passage, so that a scan is a plain loop that the compiler vectorises. */
    private final long[][] signs;

    private int[] passages = new int[0];
    private int[] vectors = new int[0];
    private float[] offsets = new float[0];
    private float[] sizes = new float[0];
    private int[] distances = new int[0];
    private int count;

    /** A passage, and the key of its vector. */
    record Candidate(int passage, int vector) {}

    /** Takes vectors like those that will be added. */
    BinaryVectors(List<float[]> sample) {
        centre = new float[sample.getFirst().length];
        words = Math.ceilDiv(centre.length, Long.SIZE);
        signs = new long[words][0];
        for (float[] vector : sample) {
            for (int n = 0; n < centre.length; n++) {
                centre[n] += vector[n] / sample.size();
            }
        }
    }

    int count() {
        return count;
    }

    void add(int passage, int key, float[] vector) {
        if (count == passages.length) {
            int room = Math.max(256, count + count / 2);
            Arrays.setAll(signs, word -> Arrays.copyOf(signs[word], room));
            passages = Arrays.copyOf(passages, room);
            vectors = Arrays.copyOf(vectors, room);
            offsets = Arrays.copyOf(offsets, room);
            sizes = Arrays.copyOf(sizes, room);
            distances = new int[room];
        }
        float[] rest = lessCentre(vector);
        float squares = 0;
        float spread = Float.MIN_NORMAL;
        for (int n = 0; n < rest.length; n++) {
            offsets[count] += centre[n] * rest[n];
            squares += rest[n] * rest[n];
            spread += Math.abs(rest[n]);
        }
        long[] bits = signsOf(rest);
        for (int word = 0; word < words; word++) {
            signs[word][count] = bits[word];
        }
        sizes[count] = squares / spread;
        passages[count] = passage;
        vectors[count++] = key;
    }

    /** Several times {@code wanted} of the allowed passages, the likeliest first. */
    List<Candidate> likeliest(float[] query, BitSet allowed, int wanted) {
        float[] rest = lessCentre(query);
        int[] near = byBits(signsOf(rest), allowed, wanted * ROUGH);
        float[] sums = sumsByByte(rest);
        var order = new long[near.length];
        for (int n = 0; n < near.length; n++) {
            // With 16 added it is positive, and then the bits of a float sort as it does.
            order[n] = (long) Float.floatToIntBits(16 + estimate(near[n], sums)) << 32 | near[n];
        }
        Arrays.sort(order);
        var candidates = new ArrayList<Candidate>(order.length);
        for (int n = order.length - 1; n >= 0; n--) {
            candidates.add(new Candidate(passages[(int) order[n]], vectors[(int) order[n]]));
        }
        return candidates;
    }

    private float estimate(int at, float[] sums) {
        float sum = 0;
        for (int word = 0; word < words; word++) {
            long bits = signs[word][at];
            for (int part = 0; part < Long.BYTES; part++) {
                sum += sums[((word * Long.BYTES + part) << 8) + (int) ((bits >>> (8 * part)) & 0xFF)];
            }
        }
        return offsets[at] + sizes[at] * sum;
    }

    /** The places of the {@code most} whose bits differ least. */
    private int[] byBits(long[] query, BitSet allowed, int most) {
        var having = new int[words * Long.SIZE + 2];
        Arrays.fill(distances, 0, count, 0);
        for (int word = 0; word < words; word++) {
            addDiffering(query[word], signs[word], distances, count);
        }
        for (int at = 0; at < count; at++) {
            if (!allowed.get(passages[at])) {
                distances[at] = having.length - 1;
            }
            having[distances[at]]++;
        }
        int farthest = 0;
        int nearer = 0;
        while (farthest < having.length - 2 && nearer + having[farthest] < most) {
            nearer += having[farthest++];
        }
        var near = new int[Math.min(most, nearer + having[farthest])];
        int ties = near.length - nearer;
        for (int at = 0, found = 0; found < near.length; at++) {
            if (distances[at] < farthest || (distances[at] == farthest && ties-- > 0)) {
                near[found++] = at;
            }
        }
        return near;
    }

    private static void addDiffering(long query, long[] bits, int[] sums, int count) {
        for (int at = 0; at < count; at++) {
            sums[at] += Long.bitCount(query ^ bits[at]);
        }
    }

    /** For each eight dimensions and each pattern of their signs, the sum of the signed values. */
    private float[] sumsByByte(float[] values) {
        float[] padded = Arrays.copyOf(values, words * Long.SIZE);
        var sums = new float[(words * Long.BYTES) << 8];
        for (int part = 0; part < words * Long.BYTES; part++) {
            for (int bit = 0; bit < 8; bit++) {
                sums[part << 8] -= padded[8 * part + bit];
            }
            for (int pattern = 1; pattern < 256; pattern++) {
                sums[(part << 8) + pattern] = sums[(part << 8) + (pattern & (pattern - 1))]
                        + 2 * padded[8 * part + Integer.numberOfTrailingZeros(pattern)];
            }
        }
        return sums;
    }

    private float[] lessCentre(float[] vector) {
        if (vector.length != centre.length) {
            throw new IllegalArgumentException(
                    "the model's vectors have " + centre.length + " numbers, and this one has " + vector.length);
        }
        var rest = new float[centre.length];
        for (int n = 0; n < rest.length; n++) {
            rest[n] = vector[n] - centre[n];
        }
        return rest;
    }

    private long[] signsOf(float[] values) {
        var bits = new long[words];
        for (int n = 0; n < values.length; n++) {
            bits[n / Long.SIZE] |= values[n] > 0 ? 1L << n : 0;
        }
        return bits;
    }
}
