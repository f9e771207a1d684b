package dev.kcp.plugins.example;

import dev.kcp.api.search.Embedder;
import java.util.Locale;

/** Embeds a text by its runs of three characters, so that texts are near if they are spelt alike. A real one would run a model. */
final class Trigrams implements Embedder {
    private static final int SIZE = 256;

    @Override
    public String model() {
        return "example-trigrams-1";
    }

    @Override
    public float[] embed(String text) {
        String padded = "  " + text.toLowerCase(Locale.ROOT) + " ";
        var vector = new float[SIZE];
        for (int at = 0; at + 3 <= padded.length(); at++) {
            vector[Math.floorMod(padded.substring(at, at + 3).hashCode(), SIZE)]++;
        }
        return vector;
    }
}
